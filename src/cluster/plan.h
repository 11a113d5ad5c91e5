/* How a table is divided among ranks, and how each spends its memory. Plans are pure functions, so
 * the leader can make every rank's, and each rank its own again. */
#ifndef HILO_CLUSTER_PLAN_H
#define HILO_CLUSTER_PLAN_H

#include "solvers/wavefront/tiles/spill_plan.h"

struct part_plan {
    struct kernel_shape shape; /* with the rank's share */
    unsigned threads;
    unsigned clerks;
    size_t cache_slots;
    size_t open_rows;
    u128 order_bytes;        /* the leader's problem, and the copies on their way */
    struct spill_plan spill; /* without a store, only what gives the order of tiles */
    u128 memory;
    u128 least_memory;
};

/* `layout` is that of the store, or NULL for a table in memory. */
struct part_plan part_plan(const hilo_problem *problem, const struct kernel_shape *shape,
                           const struct layout *layout, unsigned threads, uint64_t memory);

/* The widest bands that keep `threads` busy on each rank and the ranks in step. */
struct share share_for(const struct kernel_shape *shape, const struct layout *layout,
                       unsigned ranks, unsigned threads);

size_t share_most_rounds(const struct share *share);

/* Whether the rank's cache has room for what a whole band reads, as it needs to be fast. */
static inline bool part_plan_holds_bands(const struct part_plan *plan)
{
    return share_widest_entered(&plan->shape.grid.share) <= plan->spill.band;
}

#endif
