/* A source of all the tiles of a shared table. This rank's own lie in another source, in memory or
 * in a store. Any other is fetched from its owner, and kept for a while in a cache. */
#ifndef HILO_CLUSTER_REMOTE_H
#define HILO_CLUSTER_REMOTE_H

#include "base/cache.h"
#include "cluster/rows.h"
#include "machine/arena.h"

#include <pthread.h>

struct remote {
    struct tile_source source;
    struct tile_source *own;
    const struct recurrence *recurrence;
    struct courier courier;
    struct rows *rows; /* its user sets this, before any tile is filled */
    struct arena arena;
    size_t most_in_flight;
    struct tile_id reading; /* the step from tile to tile, once the table is done */

    pthread_mutex_t lock; /* guards all below */
    pthread_cond_t arrived;
    struct cache cache;
    size_t in_flight;
    atomic_bool stopped;
};

/* With fewer slots than this, a worker might find none that is idle. */
size_t remote_least_slots(unsigned threads);
u128 remote_memory(const struct grid *grid, unsigned threads, size_t slots);

/* The arguments must outlive it. Free it even on failure, or if it is all zeros. */
hilo_status remote_init(struct remote *remote, struct tile_source *own,
                        const struct recurrence *recurrence, struct courier courier,
                        unsigned threads, size_t slots, hilo_error *error);
void remote_free(struct remote *remote);

/* As tiles_copy, once all ranks are done. One thread at a time. */
hilo_status remote_copy(struct remote *remote, struct span rows, struct span columns,
                        int64_t *cells, hilo_error *error);

/* From now on every `acquire` of a foreign tile fails, also those that are waiting. */
void remote_stop(struct remote *remote);

/* For the two parcels about tiles. `worker` is the clerk's number in the own source. */
hilo_status remote_serve(struct remote *remote, unsigned worker, const struct message *message,
                         struct packer *packer, hilo_error *error);
hilo_status remote_accept(struct remote *remote, const struct message *message,
                          struct packer *packer, hilo_error *error);

#endif
