/* The search problem that a request describes. */
#ifndef HILO_CLI_BATCH_SEARCH_REQUEST_H
#define HILO_CLI_BATCH_SEARCH_REQUEST_H

#include "base/buffer.h"
#include "cli/batch/request.h"
#include "cli/costs/scale.h"

/* From the command line, for the keys that a line leaves out. */
struct search_defaults {
    struct decimal_problem problem; /* its objective, rules and overhead */
    const char *from, *after, *to;  /* or NULL */
};

/* `scratch` is the caller's, so that its memory serves many lines. */
hilo_status search_request_read(const struct request *request,
                                const struct search_defaults *defaults, struct buffer *scratch,
                                hilo_problem **problem, hilo_error *error);

#endif
