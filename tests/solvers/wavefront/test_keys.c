/* The block product may compare cells as floats. That must not show: not at either end of their
 * range, and not in the floating-point mode or its flags. */
#include "problem/bound.h"
#include "support/problems.h"

#include <stdlib.h>

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

enum {
    COUNT = 150,
    SIDE = 32,
    DENORMALS_ARE_ZERO = 0x40
};

/* Cost 1 but for one candidate, which is paid for in every range that has it. So cells reach from 1
 * to within COUNT of `total`, the bound. */
static hilo_problem *one_dear_candidate(uint64_t total, size_t dear)
{
    uint64_t costs[COUNT];
    for (size_t k = 0; k < COUNT; k++)
        costs[k] = k == dear ? total - (COUNT - 1) : 1;
    const hilo_problem_spec spec = {
        .size = sizeof spec, .from = 1, .to = COUNT, .rules = HILO_CONFIRM, .costs = costs};
    hilo_problem *problem;
    MUST(hilo_problem_create(&spec, &problem, &error));
    return problem;
}

static int64_t *cells_by(const hilo_problem *problem, hilo_kernel kernel, hilo_isa isa)
{
    hilo_solution *solution = solve_with(
        problem, (struct engine){.kernel = kernel, .isa = isa, .threads = 1, .tile_side = SIDE});
    int64_t *cells = all_cells(solution);
    hilo_solution_destroy(solution);
    return cells;
}

static void assert_kernels_agree(uint64_t total, unsigned cell_bits)
{
    static const hilo_kernel kernels[] = {HILO_KERNEL_CUBIC, HILO_KERNEL_PRUNED};
    for (size_t dear = 0; dear < COUNT; dear += 37) {
        hilo_problem *problem = one_dear_candidate(total, dear);
        assert_int_equal(bound_cell_bits(problem->value_bound), cell_bits);
        int64_t *expected = cells_by(problem, HILO_KERNEL_REFERENCE, HILO_ISA_PORTABLE);
        FOR_EACH_ISA (isa) {
            for (size_t kernel = 0; kernel < COUNT_OF(kernels); kernel++) {
                int64_t *cells = cells_by(problem, kernels[kernel], isa);
                assert_memory_equal(cells, expected, sizeof(int64_t[COUNT][COUNT]));
                free(cells);
            }
        }
        free(expected);
        hilo_problem_destroy(problem);
    }
}

static void cells_are_exact_on_both_sides_of_the_narrow_limit(void **state)
{
    (void)state;
    assert_kernels_agree(BOUND_NARROW_LIMIT - 1, 32);
    assert_kernels_agree(BOUND_NARROW_LIMIT, 64);
    assert_kernels_agree(INT32_MAX - 1, 64);
}

static void no_key_is_denormal_or_not_a_number(void **state)
{
    (void)state;
#if defined(__x86_64__)
    const unsigned flags = _MM_EXCEPT_DENORM | _MM_EXCEPT_INVALID;
    const unsigned usual = _mm_getcsr() & ~flags;
    for (unsigned mode = 0; mode <= DENORMALS_ARE_ZERO; mode += DENORMALS_ARE_ZERO) {
        _mm_setcsr(usual | mode);
        assert_kernels_agree(BOUND_NARROW_LIMIT - 1, 32);
        assert_int_equal(_mm_getcsr() & flags, 0);
    }
    _mm_setcsr(usual);
#else
    skip();
#endif
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cells_are_exact_on_both_sides_of_the_narrow_limit),
        cmocka_unit_test(no_key_is_denormal_or_not_a_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
