/* Costs and first guesses in bulk, against those of `cubic`, asked one by one. */
#include "problem/problem.h"
#include "support/problems.h"

static void every_shape_in_every_game(void **state)
{
    (void)state;
    const uint64_t rounds = rounds_or((uint64_t)2 * SHAPES);
    for (uint64_t seed = 0; seed < rounds; seed++) {
        uint64_t rng = seed;
        /* Only beyond 512 is a piece of the line wholly between a square's rows and columns. */
        const size_t count =
            seed % 3 ? random_between(&rng, 1, 300) : random_between(&rng, 513, 640);
        struct recipe recipe = random_recipe(seed, count);
        recipe.costs = seed / 2 % SHAPES;
        hilo_problem *problem = cook(&recipe);
        const bool corners = problem->spec.objective == HILO_WORST && random_next(&rng) % 2;
        hilo_solution *exact = solve_with(problem, (struct engine){.kernel = HILO_KERNEL_CUBIC});
        hilo_solution *got = solve_with(
            problem, (struct engine){.kernel = corners ? HILO_KERNEL_CORNERS : HILO_KERNEL_PRUNED,
                                     .tile_side = 48});
        assert_same_extracts(seed, got, exact);
        hilo_solution_destroy(got);
        hilo_solution_destroy(exact);
        hilo_problem_destroy(problem);
    }
}

static void knuth_and_budget_give_their_own(void **state)
{
    (void)state;
    static const hilo_kernel kernels[] = {HILO_KERNEL_KNUTH, HILO_KERNEL_BUDGET};
    const hilo_problem_spec spec = {.size = sizeof spec, .from = 3, .to = 70};
    hilo_problem *problem;
    MUST(hilo_problem_create(&spec, &problem, &error));
    for (size_t at = 0; at < COUNT_OF(kernels); at++) {
        hilo_solution *solution = solve_with(problem, (struct engine){.kernel = kernels[at]});
        assert_same_extracts(at, solution, solution);
        hilo_solution_destroy(solution);
    }
    hilo_problem_destroy(problem);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shape_in_every_game),
        cmocka_unit_test(knuth_and_budget_give_their_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
