/* The search problem that a request describes. */
#ifndef HILO_CLI_BATCH_SEARCH_REQUEST_H
#define HILO_CLI_BATCH_SEARCH_REQUEST_H

#include "base/buffer.h"
#include "cli/batch/request.h"

#include <hilo/input.h>

/* `defaults` come from the command line, for the keys that a line leaves out. `scratch` is the
 * caller's, so that its memory serves many lines. */
hilo_status search_request_read(const struct request *request, const hilo_input *defaults,
                                struct buffer *scratch, hilo_problem **problem, hilo_error *error);

#endif
