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

/* For a table in memory. If a tile outgrows its cells, the run starts again with PACK_FLAT. */
static inline enum packing first_packing(const struct job *job)
{
    return job->daring ? PACK_WHERE_POSSIBLE : PACK_WHERE_LIKELY;
}

/* Fails if that second run, which needs so many bytes, would not fit. */
hilo_status check_wider_cells(const struct job *job, u128 needed, hilo_error *error);

static inline uint32_t shape_value_bits(const struct kernel_shape *shape)
{
    return shape->relative ? 64 : (uint32_t)shape->grid.cell_bytes * 8;
}

/* The fastest tile that still leaves `threads` workers enough tiles at once. */
size_t wavefront_tile_side(uint64_t count, hilo_objective objective, hilo_kernel kernel,
                           unsigned threads);

#endif
