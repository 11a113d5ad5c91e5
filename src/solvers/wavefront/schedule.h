/* Which tile is filled next. A plain data structure, with no threads, clock or kernel, so that a
 * simulation can drive it as the wavefront does.
 *
 * A tile is ready once its left and lower neighbours are done: all that it reads is then done.
 * In a shared table, a row enters each band when it is said to have arrived.
 * Late diagonals have fewer tiles than there are workers, so their tiles can be split into parts.
 */
#ifndef HILO_WAVEFRONT_SCHEDULE_H
#define HILO_WAVEFRONT_SCHEDULE_H

#include "solvers/wavefront/tiles/grid.h"

/* Of the ready tiles, the one of least rank goes first. */
struct tile_order {
    uint64_t (*rank)(const void *argument, struct tile_id id); /* NULL: by diagonal */
    const void *argument;
    size_t open_columns; /* a column is begun once the one so far before it is done; 0: at once */
    unsigned workers;    /* to keep busy by splitting tiles; 0 never splits them */
    struct share share;
};

struct schedule;

/* `row_node` gives each row's node, below `nodes`; NULL puts all on node 0. It must outlive the
 * schedule. Returns NULL if memory is short. */
struct schedule *schedule_create(size_t tiles, unsigned nodes, const unsigned *row_node,
                                 struct tile_order order);
void schedule_destroy(struct schedule *schedule);
size_t schedule_memory(size_t tiles);

/* Takes a ready task for a worker on `node`, of that node if it can. False if none is ready. */
bool schedule_next(struct schedule *schedule, unsigned node, struct tile_task *task);

/* Returns how many tasks this made ready. */
unsigned schedule_done(struct schedule *schedule, struct tile_task task);

/* The tiles left of `id`, the first of its row in a band, are done. Returns as schedule_done. */
unsigned schedule_arrived(struct schedule *schedule, struct tile_id id);

/* Into how many parts a tile `distance` from the diagonal is split, or 0. */
unsigned schedule_parts(size_t tiles, size_t distance, unsigned workers);

bool schedule_finished(const struct schedule *schedule);

#endif
