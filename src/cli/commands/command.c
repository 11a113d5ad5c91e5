/* The list of commands, and hilo help, which shows it. */
#include "cli/commands/command.h"

#include "base/error.h"
#include "cli/options/help.h"
#include "cli/options/suggest.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

const struct command *const commands[] = {&solve_command,    &table_command,
                                          &check_command,    &sequence_command,
                                          &strategy_command, &play_command,
                                          &export_command,   &verify_command,
                                          &batch_command,    &dataset_command,
                                          &coins_command,    &topology_command,
                                          &help_command,     NULL};

hilo_status command_find(const char *name, const struct command **command, hilo_error *error)
{
    struct suggestion suggestion = suggestion_start(name, strlen(name));
    for (size_t i = 0; (*command = commands[i]); i++) {
        if (strcmp(name, commands[i]->name) == 0)
            return HILO_OK;
        suggestion_offer(&suggestion, commands[i]->name);
    }
    if (isdigit((unsigned char)*name))
        return FAIL(error, HILO_INVALID, "unknown command '%s'; did you mean 'hilo solve %s'?",
                    name, name);
    if (suggestion.best)
        return FAIL(error, HILO_INVALID, "unknown command '%s'; did you mean %s?", name,
                    suggestion.best);
    return FAIL(error, HILO_INVALID, "unknown command '%s'; see 'hilo --help'", name);
}

static void print_overview(void)
{
    puts("Usage: hilo COMMAND [ARGUMENTS]\n\n"
         "Exact solvers for the higher-or-lower search game and for coin games.\n\nCommands:");
    for (size_t i = 0; commands[i]; i++) {
        const size_t column = (size_t)printf("  %-10s", commands[i]->name);
        help_print_wrapped(commands[i]->summary, column, column);
    }
    help_print_examples(EXAMPLES(
        {"hilo solve 100", "The least money that is sure to find a number in 1..100."},
        {"hilo table 30000", "Fill the table of all 450 million ranges, and print a summary."}));
    puts("\n'hilo COMMAND --help' explains a command, and 'hilo --version' gives the version.");
}

static hilo_status run(const struct arguments *arguments, hilo_error *error)
{
    if (arguments->operand_count == 0) {
        print_overview();
        return HILO_OK;
    }
    const struct command *command;
    TRY(command_find(arguments->operands[0], &command, error));
    help_print_command(command);
    return HILO_OK;
}

const struct command help_command = {
    .name = "help",
    .usage = "[COMMAND]",
    .summary = "explain a command",
    .description = "Lists the commands, or explains one of them.",
    .most_operands = 1,
    .examples = EXAMPLES({"hilo help solve", "The same as 'hilo solve --help'."}),
    .run = run,
};
