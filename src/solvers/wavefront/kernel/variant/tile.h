/* The steps that `cubic` and `pruned` share. */
#ifndef HILO_KERNEL_VARIANT_TILE_H
#define HILO_KERNEL_VARIANT_TILE_H

#include "solvers/wavefront/kernel/variant/view.h"

#define try_splits VARIANT(try_splits)
#define finish_block VARIANT(finish_block)
#define fill_diagonal_tile VARIANT(fill_diagonal_tile)
#define sum_tile VARIANT(sum_tile)

/* Segments I and J of the tile being filled. */
struct near {
    struct segment rows;
    struct segment columns;
    unsigned row_runs; /* a bit for each run that is worth trying */
    unsigned column_runs;
};

static inline struct near near_acquire(struct tile_job *job)
{
    return (struct near){segment_acquire(job, job->id.row), segment_acquire(job, job->id.column),
                         ALL_LANES, ALL_LANES};
}

static inline void near_release(struct tile_job *job, const struct near *near)
{
    segment_release(job, &near->rows);
    segment_release(job, &near->columns);
}

/* Tries on one block those splits of a run whose bits are set. Returns the splits examined. */
size_t try_splits(const struct tile_view *view, const struct segment *segment, size_t block_row,
                  size_t panel, size_t run, unsigned splits);

/* Makes a block final, by trying the splits in its own rows and columns. All others must have been
 * tried, and the blocks below it and to its left must be final. Returns the splits examined. */
size_t finish_block(const struct tile_view *view, const struct near *near, size_t block_row,
                    size_t panel);

/* Tries every split. Such tiles are too few and too short for pruning to pay. */
void fill_diagonal_tile(struct tile_job *job, const struct tile_view *view);

u128 sum_tile(const struct grid *grid, struct tile_id id, const void *tile);

#endif
