/* The kernel that needs no table: the worst case for cost k, up to 10^18 candidates. */
#ifndef HILO_BUDGET_BUDGET_H
#define HILO_BUDGET_BUDGET_H

#include "solution/solution.h"

/* HILO_OK if the kernel applies to the problem; otherwise HILO_INVALID, and why not. */
hilo_status budget_check(const hilo_problem *problem, hilo_error *error);

/* The bytes that a solution takes, whatever the problem. */
uint64_t budget_memory(void);

/* Returns at once: a range is solved when it is asked for. */
hilo_status budget_solve(const hilo_problem *problem, hilo_solution **solution, hilo_error *error);

#endif
