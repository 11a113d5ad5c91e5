/* The bound, proved before a run, that picks the width of a table's cells. */
#ifndef HILO_PROBLEM_BOUND_H
#define HILO_PROBLEM_BOUND_H

#include "problem/rules.h"

/* Kernels may append this many candidates of cost 0 and weight 0. */
#define BOUND_PADDING 15

/* 32-bit cells hold less than this, which is how many positive normal floats there are: see "keys"
 * in kernel/variant/product.h. */
#define BOUND_NARROW_LIMIT 0x7f000000

/* No exact kernel forms a greater value in any range of the padded problem. Saturates. */
u128 bound_values(const hilo_problem *problem);

/* What kernels charge for a skipped guess: more than any search costs. */
static inline uint64_t bound_barrier(const hilo_problem *problem)
{
    return (uint64_t)(problem->value_bound / 4);
}

/* As bound_values, for a heuristic, whose trees may be as deep as the range is long. */
u128 bound_any_strategy(const hilo_problem *problem);

/* 32 or 64; or 0 if no cell is wide enough. The greatest cell value is kept for "no split yet".
 * A store's seals cover its width, so an old store must keep its own if the bound ever changes. */
static inline unsigned bound_cell_bits(u128 bound)
{
    return bound < BOUND_NARROW_LIMIT ? 32 : bound < INT64_MAX ? 64 : 0;
}

/* Fails unless the problem's values fit a cell. */
hilo_status bound_check_table(const hilo_problem *problem, hilo_error *error);

#endif
