/* Fills a table in memory: joins a kernel, resident tiles and the wavefront. */
#ifndef HILO_WAVEFRONT_TABLE_H
#define HILO_WAVEFRONT_TABLE_H

#include "api/context.h"
#include "solution/solution.h"
#include "solvers/wavefront/kernel/kernel.h"

struct table_plan {
    hilo_kernel kernel;
    struct kernel_shape shape;
    unsigned threads;
    u128 memory;
};

struct table_plan table_plan(const hilo_context *context, const hilo_problem *problem,
                             hilo_kernel kernel, unsigned threads);

/* `machine` is NULL for a small table. */
hilo_status table_solve(const hilo_context *context, const struct machine *machine,
                        const hilo_problem *problem, const struct table_plan *plan, uint64_t slack,
                        hilo_solution **solution, hilo_error *error);

void table_describe(const struct table_plan *plan, hilo_isa isa, hilo_summary *summary);

#endif
