/* The caller's progress and cancel callbacks, and the clock. */
#ifndef HILO_BASE_MONITOR_H
#define HILO_BASE_MONITOR_H

#include "base/error.h"

#include <time.h>

/* The longest that a waiting thread leaves the callbacks alone. */
#define POLL_SECONDS 0.05

/* Reports `progress`, unless it is NULL, and fails if the caller wants to stop.
 * Only the thread that called the library may call this. */
static inline hilo_status monitor_poll(const hilo_options *options, const hilo_progress *progress,
                                       hilo_error *error)
{
    if (progress && options->progress)
        options->progress(options->user, progress);
    if (options->cancel && options->cancel(options->user))
        return FAIL(error, HILO_CANCELLED, "interrupted");
    return HILO_OK;
}

static inline double monotonic_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

#endif
