#include "cli/options/help.h"

#include "cli/options/names.h"

#include <stdio.h>
#include <string.h>

enum {
    LINE_WIDTH = 80,
    OPTION_HELP_COLUMN = 26
};

void help_print_wrapped(const char *text, size_t column, size_t indent)
{
    for (bool first_word = true; *text; first_word = false) {
        const size_t length = strcspn(text, " \n");
        if (!first_word && column + 1 + length > LINE_WIDTH) {
            printf("\n%*s", (int)indent, "");
            column = indent;
        } else if (!first_word && column > 0) {
            putchar(' ');
            column++;
        }
        printf("%.*s", (int)length, text);
        column += length;
        for (text += length; *text == ' ' || *text == '\n'; text++) {
            if (*text == '\n') {
                putchar('\n');
                column = 0;
            }
        }
    }
    putchar('\n');
}

struct option_text option_synopsis(const struct cli_option *option)
{
    const char letter[] = {'-', option->letter, ',', ' ', '\0'};
    const bool has_value = option->kind != OPTION_FLAG;
    struct option_text result;
    (void)snprintf(result.text, sizeof result.text, "%s--%s%s%s", option->letter ? letter : "",
                   option->name, has_value ? " " : "", has_value ? option->value_name : "");
    return result;
}

struct option_text option_explanation(const struct cli_option *option)
{
    struct option_text result;
    (void)snprintf(result.text, sizeof result.text, "%s%s%s", option->help,
                   option->choices ? ": " : "",
                   option->choices ? choices_text(option->choices).text : "");
    return result;
}

static void print_option(const struct cli_option *option)
{
    int column = printf("%*s%s", option->letter ? 2 : 6, "", option_synopsis(option).text);
    if (column + 2 > OPTION_HELP_COLUMN) {
        putchar('\n');
        column = 0;
    }
    printf("%*s", OPTION_HELP_COLUMN - column, "");
    help_print_wrapped(option_explanation(option).text, OPTION_HELP_COLUMN, OPTION_HELP_COLUMN);
}

void help_print_examples(const struct example *examples)
{
    puts("\nExamples:");
    for (; examples->line; examples++) {
        printf("  %s\n      ", examples->line);
        help_print_wrapped(examples->purpose, 6, 6);
    }
}

void help_print_command(const struct command *command)
{
    const size_t column = (size_t)printf("Usage: hilo %s ", command->name);
    help_print_wrapped(command->usage, column, column);
    putchar('\n');
    help_print_wrapped(command->description, 0, 0);

    const struct option_group *group;
    for (size_t i = 0; (group = command_group(command, i)); i++) {
        if (i == 0 || strcmp(group->title, command_group(command, i - 1)->title) != 0)
            printf("\n%s:\n", group->title);
        for (const struct cli_option *const *option = group->options; *option; option++)
            print_option(*option);
    }
    help_print_examples(command->examples);
}
