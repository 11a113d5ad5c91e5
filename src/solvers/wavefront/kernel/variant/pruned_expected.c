/* `pruned` for the expected cost: exact for any costs, and near O(n^2) for most.
 *
 * As in Knuth's method, the best split of a neighbouring cell is tried first: here, that of a
 * block's corner. It gives the block's cells upper bounds. Any other split is tried only if the
 * lower bound of slack.h leaves it a chance to improve a cell. The bound goes from coarse to fine,
 * so that the tests are not cubic themselves: a segment against the tile, a segment against a
 * block, a run against a block. docs/algorithms.md has the proof. */
#include "solvers/wavefront/kernel/variant/bounded_runs.h"
#include "solvers/wavefront/kernel/variant/near_bound.h"
#include "solvers/wavefront/kernel/variant/slack.h"
#include "solvers/wavefront/kernel/variants.h"

struct work {
    struct tile_view view;
    struct tile_job *job;
    _Alignas(CACHE_LINE) cell right_references[MAX_TILE_SIDE]; /* by split */
    cell references[MAX_TILE_SIDE];                            /* NO_SPLIT past the side */
    /* No cell is above ceiling_by_row[i] + ceiling_by_column[j]. */
    cell ceiling_by_row[MAX_TILE_SIDE];
    cell ceiling_by_column[MAX_TILE_SIDE];
    struct run_cache caches[2];
};

static struct kernel_needs needs(size_t side)
{
    return (struct kernel_needs){slacks_bytes(side, side / BLOCK), slacks_bytes(side, 1),
                                 sizeof(struct work)};
}

/* A segment against a block */

/* Adds the two sides' references, and returns the least. */
INLINE cell add_references(struct work *work, const cell *left)
{
    const size_t side = work->view.side;
    lanes least = lanes_of(NO_SPLIT);
    for (size_t split = 0; split < side; split += BLOCK) {
        const lanes sum =
            lanes_add(lanes_load(left + split), lanes_load(work->right_references + split));
        lanes_store(work->references + split, sum);
        least = lanes_min(least, sum);
    }
    return lanes_least(least);
}

/* `fresh` says that no split has been tried on the block yet. */
static void try_far_block(struct work *work, const struct slacks *left, size_t block_row,
                          size_t panel, lanes column_slack, bool fresh)
{
    const struct tile_view *view = &work->view;
    cell *block = view->cells + block_at(view, block_row, panel);
    const cell least = add_references(work, left->left_reference + block_row * view->side);
    unsigned tried = 0;
    if (fresh) {
        cells_set(block, BLOCK_CELLS, NO_SPLIT);
        tried =
            1U << lowest_bit(lanes_at_most(lanes_row_minima(work->references, lanes_of(0)), least));
        work->job->splits += try_bounded_runs(view, work->caches, block_row, panel, tried);
    }
    const cell limit = threshold(block, left->row_slack + block_row * BLOCK, column_slack);
    if (least >= limit)
        return;
    const unsigned runs =
        lanes_less(lanes_row_minima(work->references, lanes_of(0)), lanes_of(limit));
    work->job->splits += try_bounded_runs(view, work->caches, block_row, panel, runs & ~tried);
}

static void try_far_segment(struct work *work, size_t index, bool fresh)
{
    const struct tile_view *view = &work->view;
    const struct segment segment = segment_acquire(work->job, index);
    const struct slacks left = annex_slacks(view, segment.left);
    const struct slacks right = annex_slacks(view, segment.right);
    const struct slacks next = annex_slacks(view, segment.right_next);
    run_cache_start(work->caches, &segment);
    for (size_t panel = 0; panel < view->panels; panel++) {
        shift_references(view, right.right_reference + panel * view->side,
                         next.right_reference + panel * view->side, work->right_references);
        const lanes column_slack = lanes_min(lanes_load(right.body_slack + panel * BLOCK),
                                             lanes_load(next.head_slack + panel * BLOCK));
        for (size_t block_row = 0; block_row < view->blocks; block_row++)
            try_far_block(work, &left, block_row, panel, column_slack, fresh);
    }
    segment_release(work->job, &segment);
}

/* A segment against the tile */

static cell least_reference(struct work *work, size_t index)
{
    const struct tile_job *job = work->job;
    shift_references(&work->view, summary_slacks(job, index, job->id.column).right_reference,
                     summary_slacks(job, index + 1, job->id.column).right_reference,
                     work->right_references);
    return add_references(work, summary_slacks(job, job->id.row, index).left_reference);
}

static void measure_ceiling(struct work *work)
{
    const struct tile_view *view = &work->view;
    for (size_t row = 0; row < view->side; row++)
        work->ceiling_by_row[row] = view->cells[row_at(view, row, 0)];
    for (size_t panel = 0; panel < view->panels; panel++)
        lanes_store(work->ceiling_by_column + panel * BLOCK,
                    greatest_excess(view, panel, work->ceiling_by_row));
}

static bool segment_may_improve_tile(struct work *work, size_t index)
{
    const struct tile_job *job = work->job;
    const size_t columns = work->view.panels * BLOCK;
    const i128 by_row = least_difference(summary_slacks(job, job->id.row, index).row_slack,
                                         work->ceiling_by_row, work->view.side);
    const cell by_body = least_difference(summary_slacks(job, index, job->id.column).body_slack,
                                          work->ceiling_by_column, columns);
    const cell by_head = least_difference(summary_slacks(job, index + 1, job->id.column).head_slack,
                                          work->ceiling_by_column, columns);
    return least_reference(work, index) + by_row + MIN(by_body, by_head) < 0;
}

static size_t most_promising_segment(struct work *work)
{
    size_t best = 0;
    cell least = NO_SPLIT;
    for (size_t index = work->job->id.row + 1; index < work->job->id.column; index++) {
        const cell reference = least_reference(work, index);
        if (reference < least) {
            least = reference;
            best = index;
        }
    }
    return best;
}

/* From the most promising one outward, so that the upper bounds are soon tight. Returns false if
 * the run is stopping. */
static bool try_far_segments(struct work *work)
{
    const struct tile_id id = work->job->id;
    cells_set(work->references, MAX_TILE_SIDE, NO_SPLIT);
    const size_t best = most_promising_segment(work);
    try_far_segment(work, best, true);
    measure_ceiling(work);
    for (size_t step = 1, tried = 1; step < 2 * (id.column - id.row); step++) {
        const size_t index = step % 2 ? best + (step + 1) / 2 : best - step / 2;
        if (index <= id.row || index >= id.column || !segment_may_improve_tile(work, index))
            continue;
        if (work->job->stopping(work->job))
            return false;
        try_far_segment(work, index, false);
        /* An old ceiling still holds, and later segments seldom lower it much. */
        if (++tried % 2)
            measure_ceiling(work);
    }
    return true;
}

/* The whole tile */

INLINE unsigned runs_between(size_t begin, size_t end)
{
    return (1U << end) - (1U << begin);
}

static void try_near_segments(struct work *work, const struct near *near)
{
    const struct tile_view *view = &work->view;
    struct run_cache *rows = &work->caches[0];
    struct run_cache *columns = &work->caches[1];
    run_cache_start(rows, &near->rows);
    run_cache_start(columns, &near->columns);
    for (size_t panel = 0; panel < view->panels; panel++) {
        for (size_t block_row = view->blocks; block_row-- > 0;) {
            size_t splits = try_bounded_runs(view, rows, block_row, panel,
                                             runs_between(block_row + 1, view->blocks));
            splits += try_bounded_runs(view, columns, block_row, panel, runs_between(0, panel));
            work->job->splits += splits + finish_block(view, near, block_row, panel);
        }
    }
}

static void describe_tile(struct tile_job *job)
{
    annotate_slack(job->recurrence, job->id, job->tile);
    summarise_slack(job);
}

static void fill(struct tile_job *job)
{
    struct work *work = job->scratch;
    const struct tile_view *view = &work->view;
    work->view = view_of(job->recurrence, job->id, job->tile);
    work->job = job;
    if (job->id.row == job->id.column) {
        fill_diagonal_tile(job, view);
        describe_tile(job);
        return;
    }
    const bool has_far_segments = job->id.column > job->id.row + 1;
    if (has_far_segments) {
        if (!try_far_segments(work))
            return;
        describe_tile(job);
    } else {
        cells_set(view->cells, view->panels * BLOCK * view->side, NO_SPLIT);
    }
    const struct near near = near_acquire(job);
    if (!has_far_segments || !far_splits_suffice(job, view, &near)) {
        try_near_segments(work, &near);
        describe_tile(job);
    }
    near_release(job, &near);
}

const struct tile_kernel VARIANT(pruned) = {
    .needs = needs,
    .fill = fill,
    .annotate = annotate_slack,
    .summarise = summarise_slack,
    .sum = sum_tile,
};
