/* `cubic` and `pruned` against `reference`, in every cell, on every instruction set. */
#include "problem/problem.h"
#include "support/problems.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    ALL_GUESSES_UP_TO = 70,
    GUESS_STRIDE = 37
};

static void compare_guesses(hilo_solution *got, hilo_solution *exact)
{
    const hilo_problem *problem = hilo_solution_problem(exact);
    const uint64_t stride = problem->count <= ALL_GUESSES_UP_TO ? 1 : GUESS_STRIDE;
    for (uint64_t from = problem->spec.from; from <= problem->spec.to; from += stride) {
        for (uint64_t to = from; to <= problem->spec.to; to += stride) {
            uint64_t guesses[2];
            MUST(hilo_solution_guess(got, from, to, &guesses[0], &error));
            MUST(hilo_solution_guess(exact, from, to, &guesses[1], &error));
            assert_int_equal(guesses[0], guesses[1]);
        }
    }
}

static void compare(const struct recipe *recipe, struct engine engine, hilo_solution *exact,
                    const int64_t *exact_cells)
{
    hilo_solution *got = solve_with(hilo_solution_problem(exact), engine);
    int64_t *cells = all_cells(got);
    for (size_t at = 0; at < recipe->count * recipe->count; at++) {
        if (cells[at] != exact_cells[at])
            fail_msg("cell (%zu,%zu) is %" PRId64 ", not %" PRId64 ": n %zu, seed %" PRIu64
                     ", game %u, shapes %d and %d, kernel %d, isa %d, side %u",
                     at / recipe->count, at % recipe->count, cells[at], exact_cells[at],
                     recipe->count, recipe->seed, recipe->game, recipe->costs, recipe->weights,
                     engine.kernel, engine.isa, engine.tile_side);
    }
    const hilo_summary *summary = hilo_solution_summary(got);
    assert_true(summary->exact);
    assert_int_equal(summary->isa, engine.isa);
    assert_memory_equal(&summary->sum, &hilo_solution_summary(exact)->sum, sizeof summary->sum);
    if (engine.isa == HILO_ISA_PORTABLE)
        compare_guesses(got, exact);
    free(cells);
    hilo_solution_destroy(got);
}

/* Checks every exact kernel that `oracle` is not. */
static void check_against(hilo_kernel oracle, const struct recipe *recipe, unsigned tile_side)
{
    hilo_problem *problem = cook(recipe);
    hilo_solution *exact = solve_with(problem, (struct engine){.kernel = oracle});
    int64_t *exact_cells = all_cells(exact);
    FOR_EACH_ISA (isa) {
        static const unsigned teams[] = {1, 2, 3, 7}; /* 7 splits tiles into the most parts */
        const unsigned threads = teams[(recipe->seed + isa) % COUNT_OF(teams)];
        struct engine engine = {HILO_KERNEL_PRUNED, isa, threads, tile_side, 0};
        compare(recipe, engine, exact, exact_cells);
        engine.kernel = HILO_KERNEL_CUBIC;
        if (oracle != engine.kernel)
            compare(recipe, engine, exact, exact_cells);
    }
    free(exact_cells);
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
        const struct recipe recipe = {MAX_COUNT, game, SHAPE_POSITION, SHAPE_EQUAL, 0, 0};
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
