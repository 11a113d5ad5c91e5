/* Turns a problem into the arrays that kernels read. This is where rules become data. */
#include "base/error.h"
#include "solvers/wavefront/kernel/kernel.h"

#include <stdlib.h>

enum {
    ARRAYS = 4
};

/* A block of zeros before each array, and after its last tile. */
static size_t array_cells(const struct grid *grid)
{
    return BLOCK + grid->tiles * grid->side + BLOCK;
}

u128 recurrence_memory(const struct grid *grid)
{
    return (u128)ARRAYS * array_cells(grid) * grid->cell_bytes +
           (u128)grid->tiles * (sizeof(struct cost_range) + grid->side / BLOCK * sizeof(int64_t));
}

static void fill_arrays(const struct recurrence *recurrence, const hilo_problem *problem)
{
    const struct grid *grid = &recurrence->shape.grid;
    const uint64_t from = problem->spec.from;
    for (size_t k = 0; k < grid->count; k++) {
        /* Under `bisect` the last candidate is never guessed, and its cost need not even fit. */
        if (k + 1 < grid->count + recurrence->gap)
            grid_set(grid, recurrence->cost, k, (int64_t)problem_cost(problem, from + k));
        grid_set(grid, recurrence->single, k, (int64_t)problem_single_value(problem, from + k));
    }
    if (!recurrence->expected)
        return;
    for (size_t k = 0; k < grid->count; k++)
        grid_set(grid, recurrence->exempt, k, (int64_t)problem_exempt_weight(problem, from + k));
    for (size_t k = 1; k < array_cells(grid) - BLOCK; k++) {
        const u128 weight = problem_weight(problem, from, from + MIN(k, grid->count) - 1);
        grid_set(grid, recurrence->weight_before, k, (int64_t)weight);
    }
    for (size_t first = 0; first < grid->tiles * grid->side; first += BLOCK) {
        recurrence->cheapest_of_run[first / BLOCK] =
            costs_between(problem, first, first + BLOCK).least;
        if (first % grid->side == 0)
            recurrence->tile_costs[first / grid->side] =
                costs_between(problem, first, first + grid->side);
    }
}

hilo_status recurrence_init(struct recurrence *recurrence, const hilo_problem *problem,
                            const struct kernel_shape *shape, uint64_t slack, hilo_error *error)
{
    const size_t bytes = array_cells(&shape->grid) * shape->grid.cell_bytes;
    char *allocation = calloc(1, (size_t)recurrence_memory(&shape->grid));
    *recurrence = (struct recurrence){
        .shape = *shape,
        .expected = problem->spec.objective == HILO_EXPECTED,
        .gap = problem_gap(problem),
        .slack = MIN(slack, problem->count),
        .allocation = allocation,
    };
    if (!allocation)
        return FAIL_ALLOCATION(error);
    char *first = allocation + BLOCK * shape->grid.cell_bytes;
    recurrence->cost = first;
    recurrence->single = first + bytes;
    recurrence->weight_before = first + 2 * bytes;
    recurrence->exempt = first + 3 * bytes;
    recurrence->tile_costs = (void *)(allocation + ARRAYS * bytes);
    recurrence->cheapest_of_run = (void *)(recurrence->tile_costs + shape->grid.tiles);
    fill_arrays(recurrence, problem);
    return HILO_OK;
}

void recurrence_free(struct recurrence *recurrence)
{
    free(recurrence->allocation);
    recurrence->allocation = NULL;
}
