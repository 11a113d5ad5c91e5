/* Comparing two solutions, against reading every cell of both. */
#include "support/solving.h"

static hilo_comparison compare_each_cell(hilo_solution *tried, hilo_solution *exact, uint64_t n)
{
    hilo_comparison found = {.cells = n * (n + 1) / 2};
    for (uint64_t to = 1; to <= n; to++) {
        for (uint64_t from = to; from >= 1; from--) {
            const uint64_t got = (uint64_t)cost_of(tried, from, to);
            const uint64_t right = (uint64_t)cost_of(exact, from, to);
            if (got != right && found.wrong_cells++ == 0)
                found = (hilo_comparison){found.cells, 1, 0, from, to, got, right};
            found.largest_error = MAX(found.largest_error, got - right);
        }
    }
    return found;
}

static void finds_where_knuth_errs(void **state)
{
    (void)state;
    const hilo_problem_spec spec = {.to = 700};
    hilo_solution *tried = solve(spec, HILO_KERNEL_KNUTH);
    hilo_solution *exact = solve(spec, HILO_KERNEL_CUBIC);
    hilo_solution *shorter = solve((hilo_problem_spec){.to = 699}, HILO_KERNEL_CUBIC);
    hilo_context *context;
    const hilo_comparison *found;
    MUST(hilo_context_create(NULL, &context, &error));
    MUST(hilo_solution_compare(context, tried, exact, &found, &error));
    const hilo_comparison expected = compare_each_cell(tried, exact, spec.to);
    assert_true(expected.wrong_cells > 0);
    assert_memory_equal(found, &expected, sizeof expected);
    MUST(hilo_solution_compare(context, exact, shorter, &found, &error));
    assert_int_equal(found->wrong_cells, 0);
    assert_int_equal(hilo_solution_compare(context, shorter, exact, &found, NULL), HILO_INVALID);
    hilo_context_destroy(context);
    hilo_solution_destroy(shorter);
    hilo_solution_destroy(exact);
    hilo_solution_destroy(tried);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(finds_where_knuth_errs)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
