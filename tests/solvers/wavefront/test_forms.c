/* Expected-cost tiles that are flat, or that count from a base, against `cubic`. */
#include "solvers/solvers.h"
#include "solvers/wavefront/plan.h"
#include "support/problems.h"

static const hilo_solve_options pruned = {.kernel = HILO_KERNEL_PRUNED};

static struct job planned(const hilo_problem *problem, const hilo_options *options, unsigned side)
{
    struct job job = {problem,           options,       .threads = 1, .memory = UINT64_MAX,
                      .tile_side = side, .daring = true};
    MUST(solvers_choose(&job, &pruned, &error));
    MUST(solvers_plan(&job, &error));
    return job;
}

struct tally {
    unsigned kept, outgrown;
};

static void check(const struct recipe *recipe, const hilo_problem *problem, unsigned side,
                  struct tally *tally)
{
    hilo_solution *exact = solve_with(problem, (struct engine){.kernel = HILO_KERNEL_CUBIC});
    FOR_EACH_ISA (isa) {
        const hilo_options options = {.isa = isa};
        struct job job = planned(problem, &options, side);
        hilo_solution *got = NULL;
        MUST(solvers_run(&job, &got, &error));
        assert_same_table(recipe, got, exact);
        assert_int_equal(got->summary.cell_bits, exact->summary.cell_bits);
        const bool relative = wavefront_plan(&job, PACK_WHERE_POSSIBLE).shape.relative;
        tally->outgrown += got->summary.memory > job.summary.memory;
        tally->kept += relative && got->summary.memory == job.summary.memory;
        hilo_solution_destroy(got);
    }
    hilo_solution_destroy(exact);
}

static void relative_cells_are_exact_or_given_up(void **state)
{
    (void)state;
    static const enum shape weights[] = {SHAPE_EQUAL, SHAPE_TIES, SHAPE_PATCHWORK};
    struct tally tally = {0};
    const uint64_t rounds = rounds_or(90);
    for (uint64_t seed = 0; seed < rounds; seed++) {
        uint64_t rng = seed;
        const unsigned side = BLOCK * (unsigned)random_between(&rng, 1, 3);
        const struct recipe recipe = {random_between(&rng, (uint64_t)6 * side, (uint64_t)16 * side),
                                      (2 * seed + HILO_EXPECTED) % GAMES,
                                      random_next(&rng) % SHAPES, weights[seed % COUNT_OF(weights)],
                                      .seed = seed};
        hilo_problem *problem =
            cook_relative(&recipe, side, (double)random_between(&rng, 30, 100) / 100);
        if (problem)
            check(&recipe, problem, side, &tally);
        hilo_problem_destroy(problem);
    }
    assert_true(tally.kept >= rounds / 10 && tally.outgrown >= rounds / 10);
}

static void a_table_that_outgrows_its_cells_keeps_to_its_memory(void **state)
{
    (void)state;
    const struct recipe recipe = {MAX_COUNT, HILO_EXPECTED, SHAPE_EQUAL, .weights = SHAPE_EQUAL};
    hilo_problem *problem = cook_relative(&recipe, BLOCK, 1);
    const hilo_options options = {.isa = HILO_ISA_PORTABLE};
    struct job job = planned(problem, &options, BLOCK);
    job.memory = job.summary.memory;
    hilo_solution *solution = NULL;
    assert_int_equal(solvers_run(&job, &solution, NULL), HILO_NO_MEMORY);
    assert_null(solution);
    hilo_problem_destroy(problem);
}

static void cost_k_needs_half_the_memory(void **state)
{
    (void)state;
    const hilo_problem_spec spec = {.size = sizeof spec, .to = 100000, .objective = HILO_EXPECTED};
    hilo_problem *problem;
    MUST(hilo_problem_create(&spec, &problem, &error));
    const hilo_options options = {.isa = HILO_ISA_PORTABLE};
    struct job job = {problem, &options, .threads = 1, .memory = UINT64_MAX};
    MUST(solvers_choose(&job, &pruned, &error));
    MUST(solvers_plan(&job, &error));
    assert_int_equal(job.summary.cell_bits, 64);
    assert_true(job.summary.memory < 5 * job.summary.cells.low);
    hilo_problem_destroy(problem);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(relative_cells_are_exact_or_given_up),
        cmocka_unit_test(a_table_that_outgrows_its_cells_keeps_to_its_memory),
        cmocka_unit_test(cost_k_needs_half_the_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
