/* Works on a stream of jobs side by side, and delivers them in order, in bounded memory.
 *
 *     take          ->   work             ->   deliver
 *     one at a time      on every worker       in order, on the calling thread
 *
 * Jobs travel in the slots of a ring buffer. The pipeline only numbers them; the caller keeps an
 * array of pipeline_slots() of them, and each is taken again once it has been delivered. */
#ifndef HILO_CLI_PROCESS_PIPELINE_H
#define HILO_CLI_PROCESS_PIPELINE_H

#include <hilo/core.h>

enum supply {
    SUPPLY_TAKEN,
    SUPPLY_BULKY,   /* taken, and so large that nothing more is taken until it is delivered */
    SUPPLY_NOT_YET, /* ask again */
    SUPPLY_ENDED
};

struct pipeline;

struct pipeline_stages {
    void *user;
    /* Fills a slot with at most `quota` jobs. It must not block for long. */
    enum supply (*take)(void *user, size_t slot, size_t quota);
    /* No two calls at one time have the same worker. */
    void (*work)(void *user, size_t slot, unsigned worker);
    /* A failure ends the run, once the workers have put down what they hold. */
    hilo_status (*deliver)(void *user, size_t slot, struct pipeline *pipeline, hilo_error *error);
};

size_t pipeline_slots(unsigned workers);

/* Runs until the supply ends, a delivery fails or a signal comes. One worker means no thread. */
hilo_status pipeline_run(const struct pipeline_stages *stages, unsigned workers, hilo_error *error);

/* Called from `deliver`, which then has the machine to itself until it returns. */
void pipeline_halt_workers(struct pipeline *pipeline);

#endif
