/* What a finished expected-cost tile leaves for later tiles, to bound its splits from below.
 *
 * Take some rows of left operands, over some splits. Their *reference* is the last row, and a row's
 * *slack* is the least by which it exceeds the reference. For right operands the reference is the
 * first column, and each column has a slack. Then for each of those cells (i,j) and splits s,
 *
 *     value(i,j,s) >= left reference(s) + right reference(s) + row slack(i) + column slack(j).
 *
 * The fewer the rows, columns and splits, the tighter the bound. The summary has it for the whole
 * tile; the annex for each row of blocks, and for each panel. */
#ifndef HILO_KERNEL_VARIANT_SLACK_H
#define HILO_KERNEL_VARIANT_SLACK_H

#include "solvers/wavefront/kernel/variant/view.h"

#define annotate_slack VARIANT(annotate_slack)
#define summarise_slack VARIANT(summarise_slack)

/* Each vector is as long as the tile's side. */
struct slacks {
    const cell *row_slack;
    const cell *head_slack; /* by column, over the first 1 + gap rows: those of the segment above */
    const cell *body_slack; /* by column, over the other rows */
    const cell *left_reference;  /* by column; in the annex, one vector for each row of blocks */
    const cell *right_reference; /* by row; in the annex, one vector for each panel */
};

static inline size_t slacks_bytes(size_t side, size_t references)
{
    return (3 + 2 * references) * side * sizeof(cell);
}

static inline struct slacks slacks_at(const cell *at, size_t side, size_t references)
{
    return (struct slacks){at, at + side, at + 2 * side, at + 3 * side,
                           at + (3 + references) * side};
}

static inline struct slacks annex_slacks(const struct tile_view *view, const cell *tile)
{
    return slacks_at(tile + view->side * view->side, view->side, view->blocks);
}

static inline struct slacks summary_slacks(const struct tile_job *job, size_t row, size_t column)
{
    return slacks_at(job_summary(job, row, column), job->recurrence->shape.grid.side, 1);
}

/* The right references of a segment, by split. They lie 1 + gap rows down in `own`, and end in the
 * head of `next`. */
static inline void shift_references(const struct tile_view *view, const cell *own, const cell *next,
                                    cell *references)
{
    const size_t shift = 1 + view->gap;
    const size_t last = view->side - BLOCK;
    for (size_t split = 0; split < last; split += BLOCK)
        lanes_store(references + split, lanes_load(own + split + shift));
    for (size_t split = last; split < view->side; split++)
        references[split] =
            split + shift < view->side ? own[split + shift] : next[split + shift - view->side];
}

/* For each column of a panel, the most by which a cell exceeds its row's entry; at least 0. */
INLINE lanes greatest_excess(const struct tile_view *view, size_t panel, const cell *by_row)
{
    lanes most = lanes_of(0);
    for (size_t row = 0; row < view->side; row++) {
        const lanes cells = lanes_load(view->cells + row_at(view, row, panel));
        most = lanes_max(most, lanes_subtract(cells, lanes_of(by_row[row])));
    }
    return most;
}

void annotate_slack(const struct recurrence *recurrence, struct tile_id id, void *tile);
void summarise_slack(struct tile_job *job);

#endif
