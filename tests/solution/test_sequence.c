/* Streamed terms against those that are solved one by one. */
#include "support/solving.h"

enum {
    MOST_PER_READ = 3000
};

/* Reads in uneven portions, and checks one term in `stride` and those where the slope changes. */
static void compare_terms(hilo_solution *streamed, hilo_solution *judge, uint64_t from, uint64_t to,
                          uint64_t stride)
{
    hilo_sequence *sequence;
    MUST(hilo_sequence_create(streamed, from, to, &sequence, &error));
    uint64_t seed = to;
    uint64_t next = from;
    u128 last = 0;
    u128 slope = 0;
    size_t capacity;
    size_t count;
    do {
        hilo_value terms[MOST_PER_READ];
        capacity = random_magnitude(&seed, MOST_PER_READ);
        MUST(hilo_sequence_read(sequence, terms, capacity, &count, &error));
        for (size_t i = 0; i < count; i++, next++) {
            const u128 term = value_to_u128(terms[i]);
            if (next % stride == 0 || term != last + slope)
                assert_u128_equal(term, cost_of(judge, from, next));
            slope = term - last;
            last = term;
        }
    } while (count == capacity);
    assert_int_equal(next, to + 1);
    hilo_sequence_destroy(sequence);
}

static void compare_with_budget(hilo_problem_spec spec, uint64_t stride)
{
    hilo_solution *budget = solve(spec, HILO_KERNEL_BUDGET);
    compare_terms(budget, budget, spec.from, spec.to, stride);
    hilo_solution_destroy(budget);
}

static void equals_fresh_solutions(void **state)
{
    (void)state;
    uint64_t seed = 4;
    for (int problem = 0; problem < 200; problem++) {
        const uint64_t count = 1 + random_magnitude(&seed, 3000);
        compare_with_budget(random_small_problem(&seed, count), 1);
    }
}

static void stays_right_for_a_million_terms(void **state)
{
    (void)state;
    compare_with_budget((hilo_problem_spec){.from = 1, .to = 1000000}, 499);
}

static void holds_the_largest_values(void **state)
{
    (void)state;
    const hilo_problem_spec spec = {.from = HILO_MAX_POSITION - 2500,
                                    .to = HILO_MAX_POSITION,
                                    .overhead = UINT64_MAX,
                                    .cost_decimals = 18};
    compare_with_budget(spec, 1);
}

static void reads_a_part_of_any_solution(void **state)
{
    (void)state;
    const hilo_problem_spec spec = {.from = 5, .to = 2600};
    hilo_solution *budget = solve(spec, HILO_KERNEL_BUDGET);
    hilo_solution *table = solve(spec, HILO_KERNEL_PRUNED);
    compare_terms(table, budget, 40, 2500, 1);
    compare_terms(budget, table, 40, 2500, 1);
    hilo_sequence *sequence;
    assert_int_equal(hilo_sequence_create(budget, 4, 10, &sequence, NULL), HILO_INVALID);
    assert_null(sequence);
    hilo_solution_destroy(table);
    hilo_solution_destroy(budget);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equals_fresh_solutions),
        cmocka_unit_test(stays_right_for_a_million_terms),
        cmocka_unit_test(holds_the_largest_values),
        cmocka_unit_test(reads_a_part_of_any_solution),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
