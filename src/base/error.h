/* Reporting a failure, and passing one up. */
#ifndef HILO_BASE_ERROR_H
#define HILO_BASE_ERROR_H

#include <hilo/core.h>

/* Formats the message into `error`, which may be NULL. */
__attribute__((format(printf, 2, 3))) void error_describe(hilo_error *error, const char *format,
                                                          ...);

/* Describes a failure and yields its status. A macro, so that analysers see which status. */
#define FAIL(error, status, ...) (error_describe(error, __VA_ARGS__), (hilo_status)(status))
#define FAIL_ALLOCATION(error) FAIL(error, HILO_NO_MEMORY, "out of memory")

/* Returns from the calling function if `call` fails. Only for code that holds nothing to free. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        const hilo_status try_status = (call);                                                     \
        if (try_status != HILO_OK)                                                                 \
            return try_status;                                                                     \
    } while (0)

#endif
