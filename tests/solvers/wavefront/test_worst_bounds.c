/* The tests by which `pruned` skips splits in the worst case, on blocks that meet them exactly.
 * Tables seldom do so in a block's first row alone. Built as one of the variants. */
#include "solvers/wavefront/kernel/variant/pruned_worst.c" // NOLINT(bugprone-suspicious-include)
#include "support/testing.h"

enum {
    SIDE = 2 * BLOCK,
    SIDES = 5,
    COST = 3
};

static void a_run_is_tried_if_it_can_lower_any_one_cell(void **state)
{
    (void)state;
    cell costs[SIDE];
    cell sides[SIDE * SIDE];
    cell cells[BLOCK_CELLS];
    cells_set(costs, COUNT_OF(costs), COST);
    cells_set(sides, COUNT_OF(sides), SIDES);
    cells_set(cells, COUNT_OF(cells), COST + SIDES);
    const struct tile_view view = {.cost = costs, .side = SIDE, .cells = cells};
    const struct segment segment = {.left = sides, .right = sides, .right_next = sides};
    assert_false(run_may_lower_a_cell(&view, &segment, 0, 0, 0, 1));
    for (size_t at = 0; at < BLOCK_CELLS; at++) {
        cells[at]++;
        assert_true(run_may_lower_a_cell(&view, &segment, 0, 0, 0, 1));
        cells[at]--;
    }
}

static void a_block_spreads_from_its_lower_left_to_its_upper_right(void **state)
{
    (void)state;
    cell block[BLOCK_CELLS];
    cells_set(block, BLOCK_CELLS, 10);
    block[BLOCK - 1] = 12;
    block[BLOCK_CELLS - BLOCK] = 7;
    assert_int_equal(block_spread(block), 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_is_tried_if_it_can_lower_any_one_cell),
        cmocka_unit_test(a_block_spreads_from_its_lower_left_to_its_upper_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
