/* Equal tiles share one slot: that saves memory, and changes no cell. */
#include "problem/problem.h"
#include "solvers/wavefront/tiles/resident.h"
#include "solvers/wavefront/wavefront.h"
#include "support/problems.h"

#include <stdlib.h>

enum {
    COUNT = 1000,
    SIDE = 16,
    TILES = (COUNT / SIDE + 1) * (COUNT / SIDE + 2) / 2,
    RULES = GAMES / 2
};

struct outcome {
    int64_t *cells;
    size_t slots_in_use;
    size_t slots_spanned; /* from the first to the last in use */
};

static void count_slots(const struct resident *table, struct outcome *outcome)
{
    bool in_use[TILES] = {false};
    const char *first = align_to_cache_line(table->heap_tiles);
    for (size_t tile = 0; tile < TILES; tile++) {
        const size_t slot = (size_t)(table->tiles[tile] - first) / table->grid.tile_bytes;
        assert_in_range(slot, 0, TILES - 1);
        outcome->slots_in_use += !in_use[slot];
        outcome->slots_spanned = MAX(outcome->slots_spanned, slot + 1);
        in_use[slot] = true;
    }
}

static struct outcome fill(const hilo_problem *problem, bool may_share)
{
    const struct kernel_shape shape =
        kernel_shape_for(problem, HILO_KERNEL_PRUNED, HILO_ISA_PORTABLE, SIDE, PACK_NOTHING);
    struct recurrence recurrence;
    struct resident table;
    MUST(recurrence_init(&recurrence, problem, &shape, 0, &error));
    MUST(resident_init(&table, &shape.grid, NULL, 1, &error));
    struct tile_source_ops ops = *table.source.ops;
    if (!may_share)
        ops.share = NULL;
    table.source.ops = &ops;

    const hilo_options options = {.size = sizeof options};
    const struct wavefront wavefront = {
        .recurrence = &recurrence, .source = &table.source, .options = &options, .threads = 1};
    struct wavefront_report report;
    MUST(wavefront_run(&wavefront, &report, &error));

    struct outcome outcome = {.cells = malloc(sizeof(int64_t[COUNT][COUNT]))};
    assert_non_null(outcome.cells);
    const struct span all = {0, COUNT};
    MUST(tiles_copy(&table.source, &table.grid, all, all, outcome.cells, &error));
    count_slots(&table, &outcome);
    resident_free(&table);
    recurrence_free(&recurrence);
    return outcome;
}

/* Returns the slots in use with sharing. */
static size_t check(enum shape costs, unsigned rules)
{
    hilo_problem *problem =
        cook(&(struct recipe){COUNT, 2 * rules, costs, SHAPE_EQUAL, .seed = rules});
    const struct outcome apart = fill(problem, false);
    const struct outcome shared = fill(problem, true);
    assert_memory_equal(shared.cells, apart.cells, sizeof(int64_t[COUNT][COUNT]));
    assert_int_equal(apart.slots_in_use, TILES);
    assert_int_equal(shared.slots_spanned, shared.slots_in_use);
    free(apart.cells);
    free(shared.cells);
    hilo_problem_destroy(problem);
    return shared.slots_in_use;
}

static void sharing_changes_no_cell_and_leaves_no_gap(void **state)
{
    (void)state;
    for (enum shape costs = 0; costs < SHAPES; costs++)
        check(costs, costs % RULES);
}

static void many_tiles_are_shared(void **state)
{
    (void)state;
    for (unsigned rules = 0; rules < RULES; rules++) {
        assert_in_range(check(SHAPE_POSITION, rules), 1, TILES * 9 / 10);
        assert_in_range(check(SHAPE_UNIFORM, rules), 1, TILES / 2);
    }
}

/* Tiles of full size are shared only in long ranges, and only they have all 16 panels. */
static void tiles_of_full_size(void **state)
{
    (void)state;
    const hilo_problem_spec spec = {.size = sizeof spec, .from = 1, .to = 5000};
    hilo_problem *problem;
    MUST(hilo_problem_create(&spec, &problem, &error));
    hilo_solution *solution = solve_with(
        problem, (struct engine){.kernel = HILO_KERNEL_PRUNED, .tile_side = MAX_TILE_SIDE});
    assert_int_equal(hilo_solution_summary(solution)->sum.low, 340938730598); /* by `cubic` */
    hilo_solution_destroy(solution);
    hilo_problem_destroy(problem);
}

static void *begin(struct resident *table, size_t row, size_t column)
{
    void *tile;
    bool stored;
    MUST(table->source.ops->begin(&table->source, 0, (struct tile_id){row, column}, &tile, &stored,
                                  &error));
    return tile;
}

static void every_returned_slot_is_used_again(void **state)
{
    (void)state;
    const struct grid grid = {
        .count = COUNT, .side = SIDE, .tiles = COUNT / SIDE + 1, .tile_bytes = CACHE_LINE};
    struct resident table;
    MUST(resident_init(&table, &grid, NULL, 1, &error));
    const void *below = begin(&table, 1, 2);
    begin(&table, 3, 4);
    const void *returned[] = {begin(&table, 0, 2), begin(&table, 2, 4)};
    table.source.ops->share(&table.source, (struct tile_id){0, 2});
    table.source.ops->share(&table.source, (struct tile_id){2, 4});
    assert_ptr_equal(table.source.ops->acquire(&table.source, 0, (struct tile_id){0, 2}), below);
    assert_ptr_equal(begin(&table, 0, 3), returned[1]);
    assert_ptr_equal(begin(&table, 2, 5), returned[0]);
    resident_free(&table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sharing_changes_no_cell_and_leaves_no_gap),
        cmocka_unit_test(many_tiles_are_shared),
        cmocka_unit_test(tiles_of_full_size),
        cmocka_unit_test(every_returned_slot_is_used_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
