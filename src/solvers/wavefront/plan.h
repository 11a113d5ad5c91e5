/* The sizes of a run of the wavefront: its kernel, its tiles and its threads. */
#ifndef HILO_WAVEFRONT_PLAN_H
#define HILO_WAVEFRONT_PLAN_H

#include "solvers/solver.h"
#include "solvers/wavefront/kernel/kernel.h"

struct wavefront_plan {
    struct kernel_shape shape;
    unsigned threads;
};

struct wavefront_plan wavefront_plan(const struct job *job, enum packing packing);

/* The fastest tile that still leaves `threads` workers enough tiles at once. */
size_t wavefront_tile_side(uint64_t count, hilo_objective objective, hilo_kernel kernel,
                           unsigned threads);

#endif
