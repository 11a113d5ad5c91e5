/* Prints the shell functions that completion.bash describes and calls. */
#include "cli/commands/command.h"

#include <stdio.h>

static void print_commands(void)
{
    printf("_hilo_commands() {\n    echo");
    for (size_t i = 0; commands[i]; i++)
        printf(" %s", commands[i]->name);
    puts("\n}\n");
}

static void print_options(void)
{
    puts("_hilo_options() {\n    case $1 in");
    for (size_t i = 0; commands[i]; i++) {
        printf("    %s) echo", commands[i]->name);
        const struct cli_option *option;
        for (size_t j = 0; (option = command_option(commands[i], j)); j++)
            printf(" --%s", option->name);
        puts(" ;;");
    }
    puts("    esac\n}\n");
}

static void print_value_case(const struct command *command, const struct cli_option *option)
{
    printf("    '%s --%s'", command->name, option->name);
    if (option->letter)
        printf(" | '%s -%c'", command->name, option->letter);
    printf(") echo");
    if (!option->choices)
        printf(option->kind == OPTION_PATH ? " :file" : " :other");
    for (const char *const *choice = option->choices; choice && *choice; choice++)
        printf(" %s", *choice);
    puts(" ;;");
}

static void print_values(void)
{
    puts("_hilo_values() {\n    case \"$1 $2\" in");
    for (size_t i = 0; commands[i]; i++) {
        if (commands[i]->path_operands)
            printf("    '%s :operand') echo :file ;;\n", commands[i]->name);
        const struct cli_option *option;
        for (size_t j = 0; (option = command_option(commands[i], j)); j++) {
            if (option->kind != OPTION_FLAG)
                print_value_case(commands[i], option);
        }
    }
    puts("    esac\n}");
}

int main(void)
{
    print_commands();
    print_options();
    print_values();
    return fflush(stdout) != 0 || ferror(stdout);
}
