#include "solvers/wavefront/plan.h"

#include "base/error.h"
#include "base/text.h"

enum {
    SMALLEST_TILE_SIDE = 64
};

static size_t fastest_tile_side(uint64_t count, hilo_objective objective, hilo_kernel kernel)
{
    /* Smaller tiles are more often level. At these sizes that outweighs their overhead. */
    const bool levels = kernel == HILO_KERNEL_PRUNED && objective == HILO_WORST;
    const bool middling = count >= 4096 && count < 16384;
    return levels && middling ? MAX_TILE_SIDE / 2 : MAX_TILE_SIDE;
}

size_t wavefront_tile_side(uint64_t count, hilo_objective objective, hilo_kernel kernel,
                           unsigned threads)
{
    const bool cubic_work = kernel == HILO_KERNEL_CUBIC;
    /* The last diagonals have fewer tiles than workers; `cubic` makes up for it with parts. */
    const uint64_t tiles_wanted = threads == 1 ? 1 : cubic_work ? threads / 2 + 8 : 2 * threads;
    if (count <= MAX_TILE_SIDE && threads == 1)
        return round_up(count, BLOCK);
    size_t side = fastest_tile_side(count, objective, kernel);
    while (side > SMALLEST_TILE_SIDE && count / side < tiles_wanted)
        side -= SMALLEST_TILE_SIDE;
    return side;
}

struct wavefront_plan wavefront_plan(const struct job *job, enum packing packing)
{
    const hilo_problem *problem = job->problem;
    const hilo_kernel kernel = job->summary.kernel;
    size_t side = job->tile_side;
    if (side == 0)
        side = wavefront_tile_side(problem->count, problem->spec.objective, kernel, job->threads);
    const struct kernel_shape shape =
        kernel_shape_for(problem, kernel, job->options->isa, side, packing);
    /* No diagonal has more tiles than the first, and only those from the third on have parts. */
    const size_t tiles = shape.grid.tiles;
    const bool has_parts = shape.tries_every_split && tiles > 2;
    const u128 most_tasks = has_parts ? (u128)(tiles - 2) * MAX_TILE_PARTS : tiles;
    return (struct wavefront_plan){shape, (unsigned)MIN(job->threads, most_tasks)};
}

hilo_status check_wider_cells(const struct job *job, u128 needed, hilo_error *error)
{
    if (needed <= job->memory)
        return HILO_OK;
    return FAIL(error, HILO_NO_MEMORY,
                "the table turned out to need 64-bit cells and %s of memory; %s is available",
                size_text(needed).text, size_text(job->memory).text);
}
