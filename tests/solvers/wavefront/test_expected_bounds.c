/* The lower bounds of `pruned` for the expected cost, each against its definition. Some can be too
 * high by a unit and still spoil no table in a hundred thousand. Built as one of the variants. */
#include "solvers/wavefront/kernel/variant/near_bound.c" // NOLINT(bugprone-suspicious-include)
#include "solvers/wavefront/tiles/resident.h"
#include "support/problems.h"

#include <stdlib.h>

static cell cell_at(struct tile_job *job, size_t i, size_t j)
{
    const struct grid *grid = &job->recurrence->shape.grid;
    if (i > j)
        return 0;
    const void *tile = job_acquire(job, i / grid->side, j / grid->side);
    return (cell)grid_read_cell(grid, tile, i % grid->side, j % grid->side);
}

/* The two operands of guess k, as kernel.h defines them. */
static cell left_of(struct tile_job *job, const struct tile_view *view, size_t i, size_t k)
{
    const size_t end = k + 1 - view->gap;
    const cell weight = view->weight_before[end] - view->weight_before[i];
    return (end > i ? cell_at(job, i, end - 1) : 0) + view->cost[k] * weight;
}

static cell right_of(struct tile_job *job, const struct tile_view *view, size_t k, size_t j)
{
    const cell weight = view->weight_before[j + 1] - view->weight_before[k + 1 - view->gap];
    return cell_at(job, k + 1, j) + view->cost[k] * (weight - view->exempt[k]);
}

static cell best_guess(struct tile_job *job, const struct tile_view *view, size_t i, size_t j,
                       size_t first, size_t end)
{
    cell best = NO_SPLIT;
    for (size_t k = first; k < end; k++)
        best = MIN(best, left_of(job, view, i, k) + right_of(job, view, k, j));
    return best;
}

static void check_slacks(struct tile_job *job, const struct tile_view *view, size_t columns)
{
    const struct slacks own = summary_slacks(job, job->id.row, job->id.column);
    for (size_t row = 0; row < view->side; row++) {
        const size_t i = view->top + row;
        const cell *column_slack = row <= view->gap ? own.head_slack : own.body_slack;
        for (size_t column = 0; column < columns; column++) {
            const size_t j = view->left + column;
            assert_true(own.left_reference[column] + own.row_slack[row] <=
                        left_of(job, view, i, j + view->gap));
            if (i > 0)
                assert_true(own.right_reference[row] + column_slack[column] <=
                            right_of(job, view, i - 1, j));
        }
    }
}

static void check_first_column(struct tile_job *job, const struct tile_view *view)
{
    const struct segment segment = segment_acquire(job, job->id.row);
    const cell *own = summary_slacks(job, job->id.row, job->id.column).right_reference;
    const cell *next = summary_slacks(job, job->id.row + 1, job->id.column).right_reference;
    cell references[MAX_TILE_SIDE];
    cell best[MAX_TILE_SIDE];
    shift_references(view, own, next, references);
    for (size_t row = 0; row < view->side; row++) {
        if (row % BLOCK == 0)
            lanes_store(best + row,
                        best_in_first_column(view, &segment, row / BLOCK, references, own));
        const size_t i = view->top + row;
        const size_t end = view->top + view->side + view->gap;
        assert_int_equal(best[row], best_guess(job, view, i, view->left, i, end));
    }
}

static void check_last_row(struct tile_job *job, const struct tile_view *view, size_t columns)
{
    const struct segment segment = segment_acquire(job, job->id.column);
    const cell *references = summary_slacks(job, job->id.row, job->id.column).left_reference;
    const size_t i = view->top + view->side - 1;
    cell best[MAX_TILE_SIDE];
    for (size_t column = 0; column < columns; column++) {
        if (column % BLOCK == 0)
            lanes_store(best + column,
                        best_in_last_row(view, &segment, column / BLOCK, references));
        const size_t j = view->left + column;
        assert_int_equal(best[column],
                         best_guess(job, view, i, j, view->left + view->gap, j + view->gap));
    }
}

static bool never(struct tile_job *job)
{
    (void)job;
    return false;
}

static void fill_and_check(struct tile_job *job)
{
    const struct kernel_shape *shape = &job->recurrence->shape;
    bool stored;
    MUST(job->source->ops->begin(job->source, 0, job->id, &job->tile, &stored, &error));
    shape->kernel->fill(job);
    if (job->id.row == job->id.column)
        return;
    const struct tile_view view = view_of(job->recurrence, job->id, job->tile);
    const size_t columns = grid_extent(&shape->grid, job->id.column);
    check_slacks(job, &view, columns);
    check_first_column(job, &view);
    check_last_row(job, &view, columns);
}

static void check_table(const hilo_problem *problem, size_t side)
{
    const struct kernel_shape shape =
        kernel_shape_for(problem, HILO_KERNEL_PRUNED, HILO_ISA_PORTABLE, side);
    assert_int_equal(shape.grid.cell_bytes, sizeof(cell));
    struct recurrence recurrence;
    struct resident table;
    MUST(recurrence_init(&recurrence, problem, &shape, 0, &error));
    MUST(resident_init(&table, &shape.grid, NULL, 1, &error));
    struct tile_job job = {
        .recurrence = &recurrence,
        .source = &table.source,
        .summaries =
            aligned_alloc(CACHE_LINE, grid_tile_count(&shape.grid) * shape.needs.summary_bytes),
        .scratch = aligned_alloc(CACHE_LINE, shape.needs.scratch_bytes),
        .stopping = never,
    };
    assert_true(job.summaries && job.scratch);
    for (job.id.column = 0; job.id.column < shape.grid.tiles; job.id.column++) {
        for (job.id.row = job.id.column + 1; job.id.row-- > 0;)
            fill_and_check(&job);
    }
    free(job.scratch);
    free(job.summaries);
    resident_free(&table);
    recurrence_free(&recurrence);
}

static void slacks_and_near_splits_are_as_defined(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 120; seed++) {
        uint64_t rng = seed;
        const size_t side = BLOCK * random_between(&rng, 1, 3);
        const size_t count = random_between(&rng, side + 1, 4 * side);
        const unsigned game = (2 * seed + HILO_EXPECTED) % GAMES;
        hilo_problem *problem =
            cook(&(struct recipe){count, game, SHAPE_PATCHWORK, SHAPE_TIES, seed, 0});
        check_table(problem, side);
        hilo_problem_destroy(problem);
    }
}

static void one_unit_above_the_bound_is_seen_in_any_cell(void **state)
{
    (void)state;
    enum {
        SIDE = 2 * BLOCK
    };
    cell cells[SIDE * SIDE];
    cell ones[SIDE];
    const struct tile_view view = {.side = SIDE, .panels = SIDE / BLOCK, .cells = cells};
    cells_set(cells, COUNT_OF(cells), 2);
    cells_set(ones, SIDE, 1);
    assert_true(no_cell_above(&view, ones, ones));
    for (size_t at = 0; at < COUNT_OF(cells); at++) {
        cells[at]++;
        assert_false(no_cell_above(&view, ones, ones));
        cells[at]--;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slacks_and_near_splits_are_as_defined),
        cmocka_unit_test(one_unit_above_the_bound_is_seen_in_any_cell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
