/* The parts of `pruned` for the expected cost, and what they share while they fill a tile. */
#ifndef HILO_KERNEL_VARIANT_EXPECTED_H
#define HILO_KERNEL_VARIANT_EXPECTED_H

#include "solvers/wavefront/kernel/variant/bounded_runs.h"
#include "solvers/wavefront/kernel/variant/slack.h"

#define try_far_segments VARIANT(try_far_segments)
#define try_far_blocks VARIANT(try_far_blocks)
#define read_head VARIANT(read_head)
#define segment_fits VARIANT(segment_fits)

struct work {
    struct tile_view view;
    struct tile_job *job;
    /* The best of the splits tried so far. While it is flat, its terms are the ceiling. */
    struct held_tile own;
    _Alignas(CACHE_LINE) cell ceiling[2 * MAX_TILE_SIDE]; /* terms that no cell is above */
    cell below[HEAD_CELLS];
    cell references[MAX_TILE_SIDE]; /* by split; NO_SPLIT past the side */
    struct run_cache caches[2];
    _Alignas(CACHE_LINE) char spare_tiles[]; /* two, if tiles can be flat */
};

static inline void forget_terms(struct work *work)
{
    work->own = (struct held_tile){work->view.cells, {work->own.form.base, false}};
}

/* Gives the tile its cells, if it has only terms. */
static inline void unflatten(struct work *work)
{
    if (work->own.form.flat)
        write_terms(&work->view, work->ceiling);
    forget_terms(work);
}

/* Sets `references` to left + right + shift, and returns the least. */
INLINE cell add_references(struct work *work, const cell *left, const cell *right, cell shift)
{
    const size_t side = work->view.side;
    lanes least = lanes_of(NO_SPLIT);
    for (size_t split = 0; split < side; split += BLOCK) {
        const lanes sides = lanes_add(lanes_load(left + split), lanes_load(right + split));
        const lanes sum = lanes_add(sides, lanes_of(shift));
        lanes_store(work->references + split, sum);
        least = lanes_min(least, sum);
    }
    return lanes_least(least);
}

/* The head of the tile in `row` of the job's column, counted from `base`. */
void read_head(const struct work *work, size_t row, int64_t base, cell *head);

/* Whether a cell can hold the value of every split of a segment. If not, the job has outgrown its
 * cells, and must end. */
bool segment_fits(const struct work *work, size_t index);

/* Makes `own` the best of all far splits. Returns false if the job must end. */
bool try_far_segments(struct work *work);

/* Tries a far segment block by block. `fresh` says that the cells hold nothing yet. */
void try_far_blocks(struct work *work, size_t index, bool fresh);

#endif
