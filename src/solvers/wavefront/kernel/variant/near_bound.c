/* One side of a near segment is a triangle, in which no row or column can serve as a reference. So
 * that side is taken exactly, against the other side's reference and slack. */
#include "solvers/wavefront/kernel/variant/near_bound.h"

#include "solvers/wavefront/kernel/variant/product.h"
#include "solvers/wavefront/kernel/variant/slack.h"

static bool no_cell_above(const struct tile_view *view, const cell *by_row, const cell *by_column)
{
    for (size_t panel = 0; panel < view->panels; panel++) {
        if (lanes_less(lanes_load(by_column + panel * BLOCK), greatest_excess(view, panel, by_row)))
            return false;
    }
    return true;
}

/* The best split of segment I in the first column, for the rows of one block. */
static lanes best_in_first_column(const struct tile_view *view, const struct segment *segment,
                                  size_t block_row, const cell *references, const cell *own)
{
    const size_t first = block_row * BLOCK;
    _Alignas(CACHE_LINE) cell best[BLOCK_CELLS];
    for (size_t row = first; row < first + BLOCK; row++) {
        const cell next = row > 0 ? references[row - view->gap] : own[1];
        lanes_store(best + (row - first) * BLOCK,
                    lanes_of(first_left_operand(view, view->top + row) + next));
    }
    for (size_t run = block_row; run < view->blocks; run++) {
        _Alignas(CACHE_LINE) cell left[BLOCK_CELLS];
        if (run > block_row)
            prefetch_block(segment->left + block_at(view, block_row + 1, run));
        pack_left(view, segment, block_row, run, left);
        for (size_t row = 0; row < BLOCK; row++) {
            const lanes values =
                lanes_add(lanes_load(left + row * BLOCK), lanes_load(references + run * BLOCK));
            lanes_lower(best + row * BLOCK, lanes_from(run == block_row ? row : 0, values));
        }
    }
    return lanes_row_minima(best, lanes_of(0));
}

static bool rows_cannot_improve(const struct tile_job *job, const struct tile_view *view,
                                const struct segment *segment)
{
    const struct slacks own = summary_slacks(job, job->id.row, job->id.column);
    const struct slacks next = summary_slacks(job, job->id.row + 1, job->id.column);
    _Alignas(CACHE_LINE) cell references[MAX_TILE_SIDE];
    _Alignas(CACHE_LINE) cell best[MAX_TILE_SIDE] = {0};
    _Alignas(CACHE_LINE) cell slack[MAX_TILE_SIDE];
    shift_references(view, own.right_reference, next.right_reference, references);
    for (size_t block_row = 0; block_row < view->blocks; block_row++)
        lanes_store(
            best + block_row * BLOCK,
            best_in_first_column(view, segment, block_row, references, own.right_reference));
    for (size_t column = 0; column < view->panels * BLOCK; column += BLOCK) {
        const lanes heads =
            lanes_min(lanes_load(own.head_slack + column), lanes_load(next.head_slack + column));
        lanes_store(slack + column, lanes_min(heads, lanes_load(own.body_slack + column)));
    }
    return no_cell_above(view, best, slack);
}

/* The best split of segment J in the last row, for the columns of one panel. */
static lanes best_in_last_row(const struct tile_view *view, const struct segment *segment,
                              size_t panel, const cell *references)
{
    const size_t first = panel * BLOCK;
    lanes best = lanes_of(NO_SPLIT);
    for (size_t split = 0; split + 1 < first + BLOCK; split++) {
        const size_t row = split + 1 + view->gap;
        const lanes sides =
            row < view->side ? lanes_load(segment->right + row_at(view, row, panel)) : lanes_of(0);
        const lanes right = right_operands(view, view->left + row, view->left + first, sides);
        const lanes values = lanes_add(lanes_of(references[split]), right);
        best = lanes_min(best, lanes_from(split < first ? 0 : split + 1 - first, values));
    }
    return best;
}

static bool columns_cannot_improve(const struct tile_job *job, const struct tile_view *view,
                                   const struct segment *segment)
{
    const struct slacks own = summary_slacks(job, job->id.row, job->id.column);
    _Alignas(CACHE_LINE) cell best[MAX_TILE_SIDE];
    for (size_t panel = 0; panel < view->panels; panel++)
        lanes_store(best + panel * BLOCK,
                    best_in_last_row(view, segment, panel, own.left_reference));
    return no_cell_above(view, own.row_slack, best);
}

bool far_splits_suffice(const struct tile_job *job, const struct tile_view *view,
                        const struct near *near)
{
    return rows_cannot_improve(job, view, &near->rows) &&
           columns_cannot_improve(job, view, &near->columns);
}
