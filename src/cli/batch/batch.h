/* Answers a stream of problems: small ones side by side, and large ones with the whole machine. */
#ifndef HILO_CLI_BATCH_BATCH_H
#define HILO_CLI_BATCH_BATCH_H

#include "cli/batch/pool.h"
#include "cli/batch/reply.h"

/* Prints to standard output. If any line failed, the outcome is HILO_DAMAGED. */
hilo_status batch_run(struct line_reader *reader, const struct batch_settings *settings,
                      const struct pool *pool, hilo_error *error);

#endif
