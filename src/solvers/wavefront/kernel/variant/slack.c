/* Of a tile on the diagonal only the head means anything, and only the head is read. */
#include "solvers/wavefront/kernel/variant/slack.h"

#include "solvers/wavefront/kernel/variant/product.h"

INLINE lanes own_left_operands(const struct tile_view *view, size_t row, size_t panel)
{
    const lanes sides = lanes_load(view->cells + row_at(view, row, panel));
    return left_operands(view, view->top + row, view->left + panel * BLOCK, sides);
}

static void annotate_rows(const struct tile_view *view, size_t first, cell *reference, cell *slack)
{
    _Alignas(CACHE_LINE) cell excess[BLOCK_CELLS];
    cells_set(excess, BLOCK_CELLS, NO_SPLIT);
    for (size_t panel = 0; panel < view->panels; panel++) {
        const lanes last = own_left_operands(view, first + BLOCK - 1, panel);
        lanes_store(reference + panel * BLOCK, last);
        for (size_t row = 0; row < BLOCK; row++)
            lanes_lower(excess + row * BLOCK,
                        lanes_subtract(own_left_operands(view, first + row, panel), last));
    }
    lanes_store(slack, lanes_row_minima(excess, lanes_of(0)));
}

/* Writes the references of rows begin..end-1, and returns their slack. */
static lanes annotate_columns(const struct tile_view *view, size_t panel, size_t begin, size_t end,
                              cell *restrict reference)
{
    lanes slack = lanes_of(NO_SPLIT);
    for (size_t row = begin; row < end; row++) {
        const lanes sides = lanes_load(view->cells + row_at(view, row, panel));
        const lanes operands =
            right_operands(view, view->top + row, view->left + panel * BLOCK, sides);
        reference[row] = lanes_first(operands);
        slack = lanes_min(slack, lanes_subtract(operands, lanes_of(lanes_first(operands))));
    }
    return slack;
}

/* A place in memory that this tile owns, from the readers' view of it. */
static cell *writable(cell *memory, const cell *place)
{
    return memory + (place - memory);
}

void annotate_slack(const struct recurrence *recurrence, struct tile_id id, void *tile)
{
    const struct tile_view view = view_of(recurrence, id, tile);
    const struct slacks annex = annex_slacks(&view, tile);
    for (size_t block_row = 0; block_row < view.blocks; block_row++)
        annotate_rows(&view, block_row * BLOCK,
                      writable(tile, annex.left_reference) + block_row * view.side,
                      writable(tile, annex.row_slack) + block_row * BLOCK);
    for (size_t panel = 0; panel < view.panels; panel++) {
        cell *reference = writable(tile, annex.right_reference) + panel * view.side;
        lanes_store(writable(tile, annex.head_slack) + panel * BLOCK,
                    annotate_columns(&view, panel, 0, 1 + view.gap, reference));
        lanes_store(writable(tile, annex.body_slack) + panel * BLOCK,
                    annotate_columns(&view, panel, 1 + view.gap, view.side, reference));
    }
}

static void add_slack(cell *sum, const cell *slack, cell more)
{
    lanes_store(sum, lanes_add(lanes_load(slack), lanes_of(more)));
}

/* A row's slack against the tile's reference is at least its slack against its block's, plus the
 * slack of that reference; and likewise a column's. */
void summarise_slack(struct tile_job *job)
{
    const struct tile_view view = view_of(job->recurrence, job->id, job->tile);
    const size_t side = view.side;
    const size_t columns = view.panels * BLOCK;
    const struct slacks annex = annex_slacks(&view, job->tile);
    cell *memory = job_summary(job, job->id.row, job->id.column);
    const struct slacks summary = slacks_at(memory, side, 1);
    memcpy(writable(memory, summary.left_reference),
           annex.left_reference + (view.blocks - 1) * side, columns * sizeof(cell));
    memcpy(writable(memory, summary.right_reference), annex.right_reference, side * sizeof(cell));

    for (size_t row = 0; row < side; row += BLOCK) {
        const cell *reference = annex.left_reference + row / BLOCK * side;
        add_slack(writable(memory, summary.row_slack) + row, annex.row_slack + row,
                  least_difference(reference, summary.left_reference, columns));
    }
    for (size_t column = 0; column < columns; column += BLOCK) {
        const cell *reference = annex.right_reference + column / BLOCK * side;
        const cell head = MIN(reference[0] - summary.right_reference[0],
                              reference[view.gap] - summary.right_reference[view.gap]);
        add_slack(writable(memory, summary.head_slack) + column, annex.head_slack + column, head);
        add_slack(writable(memory, summary.body_slack) + column, annex.body_slack + column,
                  least_difference(reference, summary.right_reference, side));
    }
}
