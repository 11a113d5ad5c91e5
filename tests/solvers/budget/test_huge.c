/* Properties of the budget kernel at sizes that no table can check. */
#include "support/solving.h"

enum {
    PROBLEMS = 32
};

typedef void property(hilo_solution *solution, uint64_t from, uint64_t to, uint64_t *seed);

/* The first is the largest in every way, and the second is the plain limit. */
static hilo_problem_spec huge_problem(unsigned index, uint64_t *seed)
{
    hilo_problem_spec spec = {.from = 1, .to = HILO_MAX_POSITION};
    if (index == 0) {
        spec.overhead = UINT64_MAX;
        spec.cost_decimals = 18;
    } else if (index > 1) {
        spec.to = 1000000 + random_magnitude(seed, HILO_MAX_POSITION - 1000000);
        if (index % 2)
            spec.from = spec.to - spec.to / random_between(seed, 2, 100);
        if (index % 3 == 0)
            spec.overhead = random_magnitude(seed, 100 * MIN(spec.to, UINT64_MAX / 101));
        spec.cost_decimals = index % 5 == 0;
    }
    return spec;
}

static void check(property *holds)
{
    uint64_t seed = 3;
    for (unsigned index = 0; index < PROBLEMS; index++) {
        const hilo_problem_spec spec = huge_problem(index, &seed);
        hilo_solution *solution = solve(spec, HILO_KERNEL_BUDGET);
        holds(solution, spec.from, spec.to, &seed);
        hilo_solution_destroy(solution);
    }
}

static u128 value_of(hilo_solution *solution, uint64_t from, uint64_t to, uint64_t guess)
{
    const u128 left = cost_of(solution, from, guess - 1);
    const u128 right = cost_of(solution, guess + 1, to);
    return price_of(solution, guess) + MAX(left, right);
}

static void first_guess_is_the_smallest_best(hilo_solution *solution, uint64_t from, uint64_t to,
                                             uint64_t *seed)
{
    const u128 cost = cost_of(solution, from, to);
    const uint64_t guess = guess_of(solution, from, to);
    assert_in_range(guess, from + 1, to - 1);
    assert_u128_equal(value_of(solution, from, to, guess), cost);
    for (int sample = 0; sample < 16; sample++) {
        const uint64_t below = guess - 1 - (sample ? random_magnitude(seed, guess - 1 - from) : 0);
        const uint64_t above = guess + 1 + (sample ? random_magnitude(seed, to - guess - 1) : 0);
        assert_true(value_of(solution, from, to, below) > cost);
        assert_true(value_of(solution, from, to, above) >= cost);
    }
}

static void shrinking_never_costs_more(hilo_solution *solution, uint64_t from, uint64_t to,
                                       uint64_t *seed)
{
    u128 cost = cost_of(solution, from, to);
    for (int step = 0; step < 24 && from < to; step++) {
        const uint64_t cut = 1 + random_magnitude(seed, (to - from - 1) / 2);
        from += step % 2 ? cut : 0;
        to -= step % 2 ? 0 : cut;
        const u128 shorter = cost_of(solution, from, to);
        assert_true(shorter <= cost);
        cost = shorter;
    }
}

/* The bill for a random candidate, even if a correct guess is paid. */
static void a_random_path_fits(hilo_solution *solution, uint64_t from, uint64_t to, uint64_t *seed)
{
    const u128 cost = cost_of(solution, from, to);
    const uint64_t hidden = random_between(seed, from, to);
    u128 paid = 0;
    while (from < to) {
        const uint64_t guess = guess_of(solution, from, to);
        paid += price_of(solution, guess);
        from = hidden >= guess ? guess + 1 : from;
        to = hidden <= guess ? guess - 1 : to;
    }
    assert_true(paid <= cost);
}

static void the_dearest_path_pays_the_cost(hilo_solution *solution, uint64_t from, uint64_t to,
                                           uint64_t *seed) // NOLINT(readability-non-const-*)
{
    (void)seed;
    const u128 cost = cost_of(solution, from, to);
    u128 paid = 0;
    while (from < to) {
        const uint64_t guess = guess_of(solution, from, to);
        paid += price_of(solution, guess);
        if (cost_of(solution, from, guess - 1) > cost_of(solution, guess + 1, to))
            to = guess - 1;
        else
            from = guess + 1;
    }
    assert_u128_equal(paid, cost);
}

static void the_recurrence_holds(void **state)
{
    (void)state;
    check(first_guess_is_the_smallest_best);
}

static void costs_are_monotone_in_both_ends(void **state)
{
    (void)state;
    check(shrinking_never_costs_more);
}

static void no_path_is_dearer_than_the_cost(void **state)
{
    (void)state;
    check(a_random_path_fits);
    check(the_dearest_path_pays_the_cost);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_recurrence_holds),
        cmocka_unit_test(costs_are_monotone_in_both_ends),
        cmocka_unit_test(no_path_is_dearer_than_the_cost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
