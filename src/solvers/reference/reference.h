/* The textbook triple loop, on one thread. It shares no solving code with any other kernel, so
 * that it can check them. */
#ifndef HILO_REFERENCE_REFERENCE_H
#define HILO_REFERENCE_REFERENCE_H

#include "solution/solution.h"

u128 reference_memory(uint64_t count);

/* The problem must fit 64-bit cells. */
hilo_status reference_solve(const hilo_problem *problem, const hilo_options *options,
                            hilo_solution **solution, hilo_error *error);

#endif
