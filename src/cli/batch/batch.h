/* Answers a stream of problems: small ones side by side, and large ones with the whole machine. */
#ifndef HILO_CLI_BATCH_BATCH_H
#define HILO_CLI_BATCH_BATCH_H

#include "cli/batch/reply.h"

/* Prints to standard output. If any line failed, the outcome is HILO_DAMAGED. `name` is for
 * messages. */
hilo_status batch_run(int descriptor, const char *name, const struct batch_settings *settings,
                      const hilo_options *options, hilo_error *error);

#endif
