#include "solvers/budget/budget.h"

#include "base/error.h"
#include "solvers/budget/reach.h"

#include <stdlib.h>

struct budget {
    hilo_solution base;
    struct pricing pricing;
    /* The last range solved, since its cost and its first guess are often asked for together. */
    uint64_t from;
    uint64_t to;
    u128 cost;
};

hilo_status budget_check(const hilo_problem *problem, hilo_error *error)
{
    const hilo_problem_spec *spec = &problem->spec;
    if (spec->costs)
        return FAIL(error, HILO_INVALID,
                    "the budget kernel needs guess k to cost k, and this problem lists its costs");
    if (spec->objective != HILO_WORST)
        return FAIL(error, HILO_INVALID,
                    "the budget kernel solves the worst case only, not the expected cost");
    if (spec->rules != HILO_FREE_HIT && spec->rules != HILO_PAID_HIT)
        return FAIL(error, HILO_INVALID,
                    "the budget kernel needs the rules free-hit or paid-hit, not %s",
                    spec->rules == HILO_CONFIRM ? "confirm" : "bisect");
    return HILO_OK;
}

uint64_t budget_memory(void)
{
    return sizeof(struct budget);
}

static u128 solve_range(struct budget *self, uint64_t from, uint64_t to)
{
    if (from != self->from || to != self->to) {
        self->from = from;
        self->to = to;
        self->cost = reach_cost(&self->pricing, from, to);
    }
    return self->cost;
}

static hilo_status range_cost(hilo_solution *solution, uint64_t from, uint64_t to, u128 *cost,
                              hilo_error *error)
{
    (void)error;
    *cost = solve_range((struct budget *)solution, from, to);
    return HILO_OK;
}

static hilo_status first_guess(hilo_solution *solution, uint64_t from, uint64_t to, uint64_t *guess,
                               hilo_error *error)
{
    (void)error;
    struct budget *self = (struct budget *)solution;
    *guess = reach_affordable(&self->pricing, from, to, solve_range(self, from, to));
    return HILO_OK;
}

static void destroy(hilo_solution *solution)
{
    free(solution);
}

hilo_status budget_solve(const hilo_problem *problem, hilo_solution **solution, hilo_error *error)
{
    static const struct solution_ops ops = {
        .cost = range_cost, .guess = first_guess, .destroy = destroy};
    *solution = NULL;
    TRY(budget_check(problem, error));
    struct budget *self = malloc(sizeof *self);
    if (!self)
        return FAIL_ALLOCATION(error);
    solution_init(&self->base, &ops, problem, HILO_KERNEL_BUDGET);
    self->base.summary.memory = budget_memory();
    self->from = self->to = 0;
    pricing_init(&self->pricing, problem);
    *solution = &self->base;
    return HILO_OK;
}
