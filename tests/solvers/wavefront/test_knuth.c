/* The tiled heuristic against the same heuristic on a plain array: wrong in exactly the same way.
 */
#include "problem/rules.h"
#include "support/problems.h"

#include <stdlib.h>

enum {
    LARGEST = 120
};

/* By offset from the problem's first position, plus one; the border of zeros is the empty ranges.
 */
struct plain {
    uint64_t value[LARGEST + 2][LARGEST + 2];
    int64_t guess[LARGEST + 2][LARGEST + 2];
};

static void fill_plain_cell(struct plain *plain, const hilo_problem *problem, int64_t slack,
                            int64_t i, int64_t j)
{
    const uint64_t offset = problem->spec.from - 1;
    const int64_t gap = problem_gap(problem);
    const int64_t one = plain->guess[i][j - 1];
    const int64_t other = plain->guess[i + 1][j];
    plain->value[i][j] = UINT64_MAX;
    for (int64_t wanted = MIN(one, other) - slack; wanted <= MAX(one, other) + slack; wanted++) {
        const int64_t k = wanted < i ? i : MIN(wanted, j - 1 + gap);
        const u128 value = problem_guess_value(problem, offset + i, offset + j, offset + k,
                                               plain->value[i][k - gap], plain->value[k + 1][j]);
        if (value < plain->value[i][j]) {
            plain->value[i][j] = (uint64_t)value;
            plain->guess[i][j] = k;
        }
    }
}

static void tiles_change_nothing(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 300; seed++) {
        struct recipe recipe = random_recipe(seed, 1 + seed % LARGEST);
        recipe.fill_bits %= 64; /* the plain version does not saturate */
        hilo_problem *problem = cook(&recipe);
        const struct engine engine = {HILO_KERNEL_KNUTH, HILO_ISA_AUTO, 1 + seed % 3,
                                      16 * (seed % 4), .slack = seed % 5 / 2};
        hilo_solution *solution = solve_with(problem, engine);
        int64_t *cells = all_cells(solution);
        struct plain *plain = calloc(1, sizeof *plain);
        const int64_t n = (int64_t)recipe.count;
        u128 sum = 0;
        for (int64_t i = n; i >= 1; i--) {
            plain->value[i][i] =
                (uint64_t)problem_single_value(problem, problem->spec.from + i - 1);
            plain->guess[i][i] = i;
            for (int64_t j = i; j <= n; j++) {
                if (j > i)
                    fill_plain_cell(plain, problem, (int64_t)engine.slack, i, j);
                assert_int_equal(cells[(i - 1) * n + j - 1], plain->value[i][j]);
                sum += plain->value[i][j];
            }
        }
        assert_false(hilo_solution_summary(solution)->exact);
        assert_true(value_to_u128(hilo_solution_summary(solution)->sum) == sum);
        free(plain);
        free(cells);
        hilo_solution_destroy(solution);
        hilo_problem_destroy(problem);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(tiles_change_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
