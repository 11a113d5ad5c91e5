/* `cubic` and `pruned` against `reference`, in every cell, on every instruction set. */
#include "problem/problem.h"
#include "support/problems.h"

static void compare(const struct recipe *recipe, struct engine engine, hilo_solution *exact)
{
    hilo_solution *got = solve_with(hilo_solution_problem(exact), engine);
    assert_same_table(recipe, got, exact);
    assert_int_equal(hilo_solution_summary(got)->isa, engine.isa);
    hilo_solution_destroy(got);
}

/* Checks every exact kernel that `oracle` is not. */
static void check_against(hilo_kernel oracle, const struct recipe *recipe, unsigned tile_side)
{
    hilo_problem *problem = cook(recipe);
    hilo_solution *exact = solve_with(problem, (struct engine){.kernel = oracle});
    FOR_EACH_ISA (isa) {
        static const unsigned teams[] = {1, 2, 3, 7}; /* 7 splits tiles into the most parts */
        const unsigned threads = teams[(recipe->seed + isa) % COUNT_OF(teams)];
        struct engine engine = {HILO_KERNEL_PRUNED, isa, threads, .tile_side = tile_side};
        compare(recipe, engine, exact);
        engine.kernel = HILO_KERNEL_CUBIC;
        if (oracle != engine.kernel)
            compare(recipe, engine, exact);
    }
    hilo_solution_destroy(exact);
    hilo_problem_destroy(problem);
}

static void every_count_around_the_edges(void **state)
{
    (void)state;
    for (size_t count = 1; count <= 100; count++) {
        for (unsigned game = 0; game < GAMES; game += 3) {
            struct recipe recipe = random_recipe(count * GAMES + game, count);
            recipe.game = (game + count) % GAMES;
            check_against(HILO_KERNEL_REFERENCE, &recipe, game / 3 * 16);
        }
    }
    for (size_t count = 254; count <= 259; count++) {
        const struct recipe recipe = random_recipe(count, count);
        check_against(HILO_KERNEL_REFERENCE, &recipe, 0);
    }
}

static void every_shape_in_every_game(void **state)
{
    (void)state;
    uint64_t rng = 1;
    for (unsigned game = 0; game < GAMES; game++) {
        for (enum shape shape = 0; shape < SHAPES; shape++) {
            struct recipe recipe = random_recipe(random_next(&rng), random_between(&rng, 150, 260));
            recipe.game = game;
            recipe.costs = shape;
            check_against(HILO_KERNEL_REFERENCE, &recipe, 16 * random_between(&rng, 1, 3));
        }
    }
}

/* Pruning only sets in on long ranges, where `reference` is too slow to run often. */
static void long_ranges_against_cubic(void **state)
{
    (void)state;
    const uint64_t rounds = rounds_or((uint64_t)3 * SHAPES);
    for (uint64_t round = 0; round < rounds; round++) {
        uint64_t rng = round;
        const unsigned side = 16 * random_between(&rng, 1, 16);
        struct recipe recipe = random_recipe(round, random_between(&rng, 500, 600 + 3 * side));
        recipe.costs = round % SHAPES;
        check_against(HILO_KERNEL_CUBIC, &recipe, side);
    }
}

static void pruning_examines_few_splits(void **state)
{
    (void)state;
    for (unsigned game = 0; game < GAMES; game++) {
        const struct recipe recipe = {MAX_COUNT, game, SHAPE_POSITION, .weights = SHAPE_EQUAL};
        hilo_problem *problem = cook(&recipe);
        hilo_solution *solution =
            solve_with(problem, (struct engine){.kernel = HILO_KERNEL_PRUNED});
        const double share = hilo_solution_summary(solution)->split_share;
        assert_true(share > 0 && share < 0.2);
        hilo_solution_destroy(solution);
        hilo_problem_destroy(problem);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_count_around_the_edges),
        cmocka_unit_test(every_shape_in_every_game),
        cmocka_unit_test(long_ranges_against_cubic),
        cmocka_unit_test(pruning_examines_few_splits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
