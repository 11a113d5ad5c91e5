/* What every solver returns: a source of T(i,j), whatever lies behind it. */
#ifndef HILO_SOLUTION_SOLUTION_H
#define HILO_SOLUTION_SOLUTION_H

#include "problem/problem.h"

/* Positions are absolute, and already checked. A solver gives `cost` or `copy`, or both. */
struct solution_ops {
    hilo_status (*cost)(hilo_solution *solution, uint64_t from, uint64_t to, u128 *cost,
                        hilo_error *error);
    /* As hilo_solution_copy, for a rectangle that is not empty. */
    hilo_status (*copy)(hilo_solution *solution, uint64_t from, uint64_t to, size_t rows,
                        size_t columns, int64_t *cells, hilo_error *error);
    /* For from < to. NULL: try every guess. */
    hilo_status (*guess)(hilo_solution *solution, uint64_t from, uint64_t to, uint64_t *guess,
                         hilo_error *error);
    /* Frees everything but the problem. */
    void (*destroy)(hilo_solution *solution);
};

/* The first member of each solver's own struct. */
struct hilo_solution {
    const struct solution_ops *ops;
    hilo_problem *problem;
    hilo_summary summary;
};

/* Retains the problem, and starts a summary: one portable thread and no placement. */
void solution_init(hilo_solution *solution, const struct solution_ops *ops,
                   const hilo_problem *problem, hilo_kernel kernel);

/* That summary alone, for a plan. */
hilo_summary summary_start(const hilo_problem *problem, hilo_kernel kernel);

/* Fails unless from..to is a range of the problem, and not empty. */
hilo_status solution_check_range(const hilo_solution *solution, uint64_t from, uint64_t to,
                                 hilo_error *error);

#endif
