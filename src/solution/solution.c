#include "solution/solution.h"

#include "base/error.h"

#include <inttypes.h>

enum {
    GUESSES_PER_READ = 256
};

hilo_summary summary_start(const hilo_problem *problem, hilo_kernel kernel)
{
    static const hilo_placement no_placement = {.policy = "none"};
    return (hilo_summary){
        .kernel = kernel,
        .isa = HILO_ISA_PORTABLE,
        .exact = kernel != HILO_KERNEL_KNUTH && !problem->spec.error_bound,
        .threads = 1,
        .cells = value_from_u128((u128)problem->count * (problem->count + 1) / 2),
        .placement = &no_placement,
    };
}

void solution_init(hilo_solution *solution, const struct solution_ops *ops,
                   const hilo_problem *problem, hilo_kernel kernel)
{
    *solution = (hilo_solution){ops, problem_retain(problem), summary_start(problem, kernel)};
}

hilo_status solution_check_range(const hilo_solution *solution, uint64_t from, uint64_t to,
                                 hilo_error *error)
{
    return problem_check_range(solution->problem, from, to, error);
}

void hilo_solution_destroy(hilo_solution *solution)
{
    if (!solution)
        return;
    hilo_problem *problem = solution->problem;
    solution->ops->destroy(solution);
    hilo_problem_destroy(problem);
}

const hilo_problem *hilo_solution_problem(const hilo_solution *solution)
{
    return solution->problem;
}

const hilo_summary *hilo_solution_summary(const hilo_solution *solution)
{
    return &solution->summary;
}

hilo_status hilo_solution_cost(hilo_solution *solution, uint64_t from, uint64_t to,
                               hilo_value *cost, hilo_error *error)
{
    TRY(solution_check_range(solution, from, to, error));
    u128 value;
    if (solution->ops->cost) {
        TRY(solution->ops->cost(solution, from, to, &value, error));
    } else {
        int64_t cell;
        TRY(solution->ops->copy(solution, from, to, 1, 1, &cell, error));
        value = (uint64_t)cell;
    }
    *cost = value_from_u128(value);
    return HILO_OK;
}

static hilo_status solve_one_cell(hilo_solution *solution, uint64_t from, uint64_t to,
                                  int64_t *cell, hilo_error *error)
{
    *cell = -1;
    if (from > to)
        return HILO_OK;
    u128 cost;
    TRY(solution->ops->cost(solution, from, to, &cost, error));
    if (cost > INT64_MAX)
        return FAIL(error, HILO_INVALID,
                    "the cost of %" PRIu64 "..%" PRIu64 " does not fit a 64-bit cell", from, to);
    *cell = (int64_t)cost;
    return HILO_OK;
}

hilo_status hilo_solution_copy(hilo_solution *solution, uint64_t from, uint64_t to, size_t rows,
                               size_t columns, int64_t *cells, hilo_error *error)
{
    if (rows == 0 || columns == 0)
        return HILO_OK;
    TRY(solution_check_range(solution, from, from + (rows - 1), error));
    TRY(solution_check_range(solution, to, to + (columns - 1), error));
    if (solution->ops->copy)
        return solution->ops->copy(solution, from, to, rows, columns, cells, error);
    for (size_t row = 0; row < rows; row++) {
        for (size_t column = 0; column < columns; column++)
            TRY(solve_one_cell(solution, from + row, to + column, cells++, error));
    }
    return HILO_OK;
}

/* Reads both sides of `count` guesses from `first` on. An empty side reads as 0. */
static hilo_status read_sides(hilo_solution *solution, uint64_t from, uint64_t to, uint64_t first,
                              size_t count, int64_t *left, int64_t *right, hilo_error *error)
{
    const unsigned gap = problem_gap(solution->problem);
    const size_t no_left = gap && first == from;
    const size_t no_right = first + count - 1 == to;
    left[0] = right[count - 1] = 0;
    TRY(hilo_solution_copy(solution, from, first - gap + no_left, 1, count - no_left,
                           left + no_left, error));
    return hilo_solution_copy(solution, first + 1, to, count - no_right, 1, right, error);
}

static hilo_status try_every_guess(hilo_solution *solution, uint64_t from, uint64_t to,
                                   uint64_t *guess, hilo_error *error)
{
    const uint64_t end = to + problem_gap(solution->problem);
    u128 best = U128_MAX;
    for (uint64_t first = from; first < end; first += GUESSES_PER_READ) {
        const size_t count = MIN(end - first, GUESSES_PER_READ);
        int64_t left[GUESSES_PER_READ];
        int64_t right[GUESSES_PER_READ];
        TRY(read_sides(solution, from, to, first, count, left, right, error));
        for (size_t i = 0; i < count; i++) {
            const u128 value = problem_guess_value(solution->problem, from, to, first + i,
                                                   (uint64_t)left[i], (uint64_t)right[i]);
            if (value < best) {
                best = value;
                *guess = first + i;
            }
        }
    }
    return HILO_OK;
}

hilo_status hilo_solution_guess(hilo_solution *solution, uint64_t from, uint64_t to,
                                uint64_t *guess, hilo_error *error)
{
    TRY(solution_check_range(solution, from, to, error));
    if (from == to) {
        *guess = solution->problem->spec.rules == HILO_CONFIRM ? from : HILO_NO_GUESS;
        return HILO_OK;
    }
    if (solution->ops->guess)
        return solution->ops->guess(solution, from, to, guess, error);
    return try_every_guess(solution, from, to, guess, error);
}
