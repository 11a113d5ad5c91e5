/* What a finished expected-cost tile leaves for later tiles, to bound its splits from below.
 *
 * Take some rows of left operands, over some splits. Their *reference* is the last row, and a row's
 * *slack* is the least by which it exceeds the reference. For right operands the reference is the
 * first column, and each column has a slack. Then for each of those cells (i,j) and splits s,
 *
 *     value(i,j,s) >= left reference(s) + right reference(s) + row slack(i) + column slack(j).
 *
 * The fewer the rows, columns and splits, the tighter the bound. The summary has it for the whole
 * tile; the annex for each row of blocks, and for each panel. References count from the tile's
 * base, as its cells do. */
#ifndef HILO_KERNEL_VARIANT_SLACK_H
#define HILO_KERNEL_VARIANT_SLACK_H

#include "solvers/wavefront/kernel/variant/flat.h"
#include "solvers/wavefront/kernel/variant/product.h"

#define annotate_slack VARIANT(annotate_slack)
#define summarise_slack VARIANT(summarise_slack)

/* Of one side. In the annex there is a vector of references for each row of blocks, or each panel.
 */
struct slacks {
    cell *slack;     /* by row for the left side, and by column for the right */
    cell *reference; /* the other way round */
};

struct summary {
    struct tile_form form;
    int64_t peak; /* its greatest cell, base included */
    _Alignas(CACHE_LINE) cell left[];
};

static inline struct kernel_needs slack_needs(size_t side)
{
    return (struct kernel_needs){
        .annex_bytes = 2 * (1 + side / BLOCK) * side * sizeof(cell),
        .summary_bytes = sizeof(struct summary) + 2 * side * sizeof(cell),
        .column_bytes = (2 * side + BLOCK) * sizeof(cell),
    };
}

/* Only the tile's own job writes to it. */
static inline struct slacks left_annex(const struct tile_view *view, const cell *tile)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr): drops const, as strchr does
    cell *annex = (cell *)(uintptr_t)(tile + view->side * view->side);
    return (struct slacks){annex, annex + view->side};
}

static inline struct slacks right_annex(const struct tile_view *view, const cell *tile)
{
    return left_annex(view, tile + (1 + view->blocks) * view->side);
}

static inline struct summary *summary_of(const struct tile_job *job, size_t row, size_t column)
{
    return job_summary(job, row, column);
}

/* Of a tile in the job's row. */
static inline struct slacks left_summary(const struct tile_job *job, size_t column)
{
    cell *left = summary_of(job, job->id.row, column)->left;
    return (struct slacks){left, left + job->recurrence->shape.grid.side};
}

/* Of a tile in the job's column. It takes in the head of the tile below. */
static inline struct slacks right_summary(const struct tile_job *job, size_t row)
{
    const struct kernel_shape *shape = &job->recurrence->shape;
    cell *right = (void *)(job->column_summaries + row * shape->needs.column_bytes);
    return (struct slacks){right, right + shape->grid.side};
}

/* A finished tile, until job_release. */
static inline struct held_tile hold(struct tile_job *job, size_t row, size_t column)
{
    return (struct held_tile){job_acquire(job, row, column), summary_of(job, row, column)->form};
}

/* The slack of the right operands of one row, against `reference`, which is their first. */
INLINE lanes slack_of_row(lanes operands, cell reference)
{
    return lanes_subtract(operands, lanes_of(reference));
}

/* For a tile that is not flat. */
void annotate_slack(const struct recurrence *recurrence, struct tile_id id, void *tile);

/* For a tile off the diagonal, from its annex or its terms, and the head of the tile below. */
void summarise_slack(const struct tile_job *job, const struct tile_view *view, struct held_tile own,
                     const cell *below);

#endif
