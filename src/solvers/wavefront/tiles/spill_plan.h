/* How a run into a store spends its memory, and the order of tiles that makes it suffice.
 *
 *      band 0  band 1  band 2      Tiles are filled in bands of columns. A band is filled upwards,
 *    +-------+-------+-------+     one row of chunks after the other, each from left to right. So
 *    |\  3   |   9   |   .   |     a chunk is whole, and can be written, soon after its first
 *    |  \ 2  |   8   |   .   |     tile. And `pruned`, which reads only a few
 *    |    \1 |   7   |   .   |     tiles in the row and in the column of each tile, reads nearly
 *    +-------+\  6   |   .   |     the same ones for the next row. A band is as wide as the cache
 *            |  \ 5  |  12   |     allows for that.
 *            |    \4 |  11   | */
#ifndef HILO_TILES_SPILL_PLAN_H
#define HILO_TILES_SPILL_PLAN_H

#include "solvers/wavefront/kernel/kernel.h"
#include "solvers/wavefront/schedule.h"
#include "solvers/wavefront/tiles/tiling.h"

struct spill_plan {
    struct tiling tiling;
    unsigned threads;
    size_t tile_slots;   /* tiles in memory */
    size_t chunk_slots;  /* chunks that were read back, decompressed */
    size_t group;        /* the tiles along a chunk's side, and at least 1 */
    size_t band;         /* its width, in tiles */
    size_t open_columns; /* as in tile_order */
    u128 memory;         /* of the whole run */
    u128 least_memory;   /* with one thread; in whole mebibytes */
};

/* Takes fewer than `threads` if the memory is too little for them. If it is too little for one,
 * the plan is that for least_memory. */
struct spill_plan spill_plan(const hilo_problem *problem, const struct kernel_shape *shape,
                             const struct layout *layout, unsigned threads, uint64_t memory);

/* The smallest caches in which every worker always finds an idle slot. It has no band yet. */
struct spill_plan spill_least_plan(const hilo_problem *problem, const struct kernel_shape *shape,
                                   const struct layout *layout, unsigned threads);

/* The plan must outlive the order. */
struct tile_order spill_order(const struct spill_plan *plan);

/* Of a chunk's slot, or a worker's buffer for one. */
static inline size_t spill_chunk_bytes(const struct layout *layout)
{
    return round_up(layout_chunk_bytes(layout), CACHE_LINE);
}

#endif
