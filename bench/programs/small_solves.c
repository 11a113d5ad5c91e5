/* Solves one small problem again and again, as a C program would that keeps its context. Prints the
 * cost, and the seconds of one solve. bench/programs/from_python.py does the same. */
#include "support.h"

#include "base/monitor.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    (void)argc;
    const struct arguments arguments = {argv};
    const uint64_t count = take_number(arguments, "n", 64);
    const uint64_t rounds = take_number(arguments, "rounds", 1);
    refuse_others(arguments);
    uint64_t *costs = allocate(count, sizeof *costs);
    for (uint64_t k = 0; k < count; k++)
        costs[k] = k * k * 7919 % 1000 + 1;

    const hilo_problem_spec spec = {.size = sizeof spec, .to = count, .costs = costs};
    hilo_context *context;
    hilo_error error;
    hilo_value cost = {0};
    require(hilo_context_create(NULL, &context, &error), &error);
    const double started = monotonic_seconds();
    for (uint64_t round = 0; round < rounds; round++) {
        hilo_problem *problem;
        hilo_solution *solution;
        require(hilo_problem_create(&spec, &problem, &error), &error);
        require(hilo_solve(context, problem, NULL, &solution, &error), &error);
        require(hilo_solution_cost(solution, 1, count, &cost, &error), &error);
        hilo_solution_destroy(solution);
        hilo_problem_destroy(problem);
    }
    printf("{\"cost\": \"%" PRIu64 "\", \"seconds\": %g}\n", cost.low,
           (monotonic_seconds() - started) / (double)rounds);
    hilo_context_destroy(context);
    free(costs);
    return 0;
}
