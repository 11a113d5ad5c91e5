/* Finds the command, runs it, and turns its outcome into a message and an exit code. */
#ifndef HILO_CLI_COMMANDS_PROGRAM_H
#define HILO_CLI_COMMANDS_PROGRAM_H

#include "cli/options/option.h"

enum exit_code {
    EXIT_DONE = 0,
    EXIT_DIFFERENCE = 1,
    EXIT_BAD_INPUT = 2,
    EXIT_NO_RESOURCES = 3,
    EXIT_LIMIT = 4
};

/* Sets up the process: its streams, signals and heap. Call it first of all. */
void program_start(void);

/* Returns the exit code. `only` is NULL for hilo, or else the one command of another program. */
int program_run(const struct command *only, int argc, char **argv);

#endif
