/* Walking a strategy. The command-line tests score the trees themselves. */
#include "solution/solution.h"
#include "support/solving.h"

static void assert_walk(hilo_solution *solution, const hilo_walk_options *options,
                        const hilo_decision *expected, size_t count)
{
    hilo_walk *walk;
    const hilo_decision *node;
    MUST(hilo_walk_create(solution, options, &walk, &error));
    for (size_t i = 0; i < count + 2; i++) {
        MUST(hilo_walk_next(walk, &node, &error));
        assert_int_equal(node != NULL, i < count);
        if (!node)
            continue;
        assert_memory_equal(node, &expected[i], offsetof(hilo_decision, cut));
        assert_int_equal(node->cut, options && options->depth == node->depth);
    }
    hilo_walk_destroy(walk);
}

static void options_choose_a_part_of_the_tree(void **state)
{
    (void)state;
    const hilo_decision tree[] = {{1, 10, 7, HILO_NO_GUESS, 1, false},
                                  {1, 6, 3, 7, 2, false},
                                  {1, 2, 1, 3, 3, false},
                                  {4, 6, 5, 3, 3, false},
                                  {8, 10, 9, 7, 2, false}};
    const size_t size = sizeof(hilo_walk_options);
    hilo_solution *solution = solve((hilo_problem_spec){.to = 10}, HILO_KERNEL_BUDGET);
    assert_walk(solution, NULL, tree, 5);
    assert_walk(solution, &(hilo_walk_options){.size = size, .depth = 1}, tree, 1);
    assert_walk(solution, &(hilo_walk_options){.size = size, .pick = 3}, tree, 2);
    assert_walk(solution, &(hilo_walk_options){.size = size, .pick = 2}, tree, 3);
    assert_walk(solution, &(hilo_walk_options){.size = size, .from = 8},
                &(hilo_decision){8, 10, 9, HILO_NO_GUESS, 1, false}, 1);
    assert_walk(solution, &(hilo_walk_options){.size = size, .to = 1}, NULL, 0);

    const hilo_walk_options wrong[] = {
        {.size = size, .to = 11}, {.size = size, .from = 5, .pick = 4}, {.size = 0}};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        hilo_walk *walk;
        assert_int_equal(hilo_walk_create(solution, &wrong[i], &walk, NULL), HILO_INVALID);
        assert_null(walk);
    }
    hilo_solution_destroy(solution);
}

/* Each guess leaves two candidates above it, to wait on the stack while the walk goes down. */
static hilo_status guess_near_the_top(hilo_solution *solution, uint64_t from, uint64_t to,
                                      uint64_t *guess, hilo_error *error)
{
    (void)solution;
    (void)error;
    *guess = MAX(from, to - 2);
    return HILO_OK;
}

static void walks_a_tree_a_million_deep(void **state)
{
    (void)state;
    const uint64_t spine = 1000000;
    const hilo_problem_spec spec = {.size = sizeof spec, .to = 3 * spine};
    hilo_solution comb = {.ops = &(struct solution_ops){.guess = guess_near_the_top}};
    hilo_walk *walk;
    const hilo_decision *node;
    MUST(hilo_problem_create(&spec, &comb.problem, &error));
    MUST(hilo_walk_create(&comb, NULL, &walk, &error));
    for (uint64_t i = 0; i < 2 * spine; i++) {
        MUST(hilo_walk_next(walk, &node, &error));
        assert_int_equal(node->depth, i < spine ? i + 1 : 2 * spine + 1 - i);
    }
    MUST(hilo_walk_next(walk, &node, &error));
    assert_null(node);
    hilo_walk_destroy(walk);
    hilo_problem_destroy(comb.problem);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_choose_a_part_of_the_tree),
        cmocka_unit_test(walks_a_tree_a_million_deep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
