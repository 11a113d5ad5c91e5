/* The commands. Each is a `const struct command NAME_command` in a file of its own. */
#ifndef HILO_CLI_COMMANDS_COMMAND_H
#define HILO_CLI_COMMANDS_COMMAND_H

#include "cli/options/arguments.h"

extern const struct command solve_command, table_command, check_command, sequence_command,
    strategy_command, play_command, bisect_command, export_command, verify_command, batch_command,
    dataset_command, grade_command, coins_command, topology_command, help_command;

/* In the order of --help; ends with NULL. */
extern const struct command *const commands[];

hilo_status command_find(const char *name, const struct command **command, hilo_error *error);

#endif
