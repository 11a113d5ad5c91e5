/* --help, produced from the tables and printed to standard output. */
#ifndef HILO_CLI_OPTIONS_HELP_H
#define HILO_CLI_OPTIONS_HELP_H

#include "cli/options/option.h"

void help_print_command(const struct command *command);
void help_print_overview(const struct command *const *commands);

struct option_text {
    char text[512];
};

/* Such as "-o, --output PATH". */
struct option_text option_synopsis(const struct cli_option *option);

/* An option's help, with its choices. */
struct option_text option_explanation(const struct cli_option *option);

#endif
