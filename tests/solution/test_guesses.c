/* All optimal guesses of a range, against trying each. */
#include "support/problems.h"
#include "support/solving.h"

static uint64_t next_guess(hilo_solution *solution, uint64_t from, uint64_t to, uint64_t after)
{
    uint64_t guess;
    MUST(hilo_solution_next_guess(solution, from, to, after, &guess, &error));
    return guess;
}

static bool is_optimal(hilo_solution *solution, uint64_t from, uint64_t to, uint64_t k)
{
    const hilo_problem *problem = hilo_solution_problem(solution);
    const hilo_rules rules = hilo_problem_describe(problem)->rules;
    if (k == to && (rules == HILO_BISECT || (from == to && rules != HILO_CONFIRM)))
        return false;
    const hilo_value lower = value_from_u128(cost_of(solution, from, k - (rules != HILO_BISECT)));
    const hilo_value higher = value_from_u128(cost_of(solution, k + 1, to));
    return value_to_u128(hilo_problem_guess_value(problem, from, to, k, lower, higher)) ==
           cost_of(solution, from, to);
}

/* Takes the solution. */
static void check_every_range(hilo_solution *solution)
{
    const hilo_problem_spec *spec = hilo_problem_describe(hilo_solution_problem(solution));
    for (uint64_t from = spec->from; from <= spec->to; from++) {
        for (uint64_t to = from; to <= spec->to; to++) {
            uint64_t after = HILO_NO_GUESS;
            assert_int_equal(next_guess(solution, from, to, after), guess_of(solution, from, to));
            for (uint64_t k = from; k <= to; k++) {
                if (!is_optimal(solution, from, to, k))
                    continue;
                assert_int_equal(next_guess(solution, from, to, after), k);
                after = k;
            }
            assert_int_equal(next_guess(solution, from, to, after), HILO_NO_GUESS);
        }
    }
    hilo_solution_destroy(solution);
}

static void a_table_lists_them(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 200; seed++) {
        const struct recipe recipe = random_recipe(seed, 1 + seed % 30);
        hilo_problem *problem = cook(&recipe);
        check_every_range(solve_with(problem, (struct engine){.kernel = HILO_KERNEL_PRUNED}));
        hilo_problem_destroy(problem);
    }
}

static void budget_lists_them(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (uint64_t count = 1; count <= 60; count++)
        check_every_range(solve(random_small_problem(&seed, count), HILO_KERNEL_BUDGET));
}

static void budget_needs_no_scan(void **state)
{
    (void)state;
    const uint64_t n = HILO_MAX_POSITION;
    hilo_solution *solution = solve((hilo_problem_spec){.to = n}, HILO_KERNEL_BUDGET);
    const uint64_t first = next_guess(solution, 1, n, HILO_NO_GUESS);
    const uint64_t second = next_guess(solution, 1, n, first);
    assert_true(is_optimal(solution, 1, n, first));
    assert_true(second == HILO_NO_GUESS || is_optimal(solution, 1, n, second));
    hilo_solution_destroy(solution);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_lists_them),
        cmocka_unit_test(budget_lists_them),
        cmocka_unit_test(budget_needs_no_scan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
