/* The finest use of the bound of slack.h: one run against one block. */
#ifndef HILO_KERNEL_VARIANT_BOUNDED_RUNS_H
#define HILO_KERNEL_VARIANT_BOUNDED_RUNS_H

#include "solvers/wavefront/kernel/variant/view.h"

#define try_bounded_runs VARIANT(try_bounded_runs)

struct run_bound {
    cell reference[BLOCK];
    cell slack[BLOCK];
};

/* The bounds of a segment's runs, each worked out when a block first needs it. Sets of runs are
 * bits. Left operands are packed again when needed: keeping them all would overflow the cache. */
struct run_cache {
    _Alignas(CACHE_LINE) struct run_bound left[MAX_BLOCKS][MAX_BLOCKS]; /* by row of blocks */
    struct run_bound right[MAX_BLOCKS];
    cell right_operands[MAX_BLOCKS][BLOCK_CELLS];
    const struct segment *segment;
    size_t panel; /* of the right side */
    unsigned left_known[MAX_BLOCKS];
    unsigned right_known;
};

static inline void run_cache_start(struct run_cache *cache, const struct segment *segment)
{
    cache->segment = segment;
    cache->panel = 0;
    cache->right_known = 0;
    memset(cache->left_known, 0, sizeof cache->left_known);
}

/* Only a split whose reference is below the result can improve a cell of the block. */
INLINE cell threshold(const cell *block, const cell *row_slack, lanes column_slack)
{
    lanes margin[2] = {lanes_of(NO_SPLIT), lanes_of(NO_SPLIT)}; /* two chains, for the latency */
    UNROLLED
    for (size_t row = 0; row < BLOCK; row++)
        margin[row % 2] =
            lanes_min(margin[row % 2],
                      lanes_subtract(lanes_of(row_slack[row]), lanes_load(block + row * BLOCK)));
    return -lanes_least(lanes_add(lanes_min(margin[0], margin[1]), column_slack));
}

/* Tries those splits of `runs` that may improve the block, the most promising run first. Returns
 * the splits examined. */
size_t try_bounded_runs(const struct tile_view *view, struct run_cache *cache, size_t block_row,
                        size_t panel, unsigned runs);

#endif
