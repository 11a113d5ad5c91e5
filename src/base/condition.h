/* Condition variables with time limits that no change of the date disturbs. */
#ifndef HILO_BASE_CONDITION_H
#define HILO_BASE_CONDITION_H

#include <pthread.h>
#include <stdbool.h>
#include <time.h>

static inline void condition_init(pthread_cond_t *condition)
{
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(condition, &attributes);
    pthread_condattr_destroy(&attributes);
}

/* False if the time ran out. */
static inline bool condition_wait_for(pthread_cond_t *condition, pthread_mutex_t *lock,
                                      double seconds)
{
    const long second = 1000L * 1000 * 1000;
    struct timespec deadline;
    clock_gettime(CLOCK_MONOTONIC, &deadline);
    deadline.tv_nsec += (long)(seconds * (double)second);
    deadline.tv_sec += deadline.tv_nsec / second;
    deadline.tv_nsec %= second;
    return pthread_cond_timedwait(condition, lock, &deadline) == 0;
}

#endif
