#include "solvers/wavefront/tiles/spill_plan.h"

#include "base/cache.h"
#include "machine/arena.h"
#include "solvers/wavefront/tiles/swap.h"
#include "solvers/wavefront/wavefront.h"
#include "store/vectors.h"

/* The program, its libraries, and the last huge page of the arena. */
#define PROCESS_BYTES (6 * MEBIBYTE + HUGE_PAGE_BYTES)
#define STACK_BYTES ((size_t)256 << 10)

enum {
    /* For each tile in the rows being filled: itself, one from its row, one from its column, and
     * one for the diagonal, the row below, and the slack that an LRU cache needs. */
    SLOTS_PER_ACTIVE_TILE = 4,
    CHUNKS_READ_AT_ONCE = 4, /* a row of them, and a column, each across a boundary */
    RANK_BITS = 21
};

static u128 slot_cost(size_t bytes)
{
    return (u128)bytes + CACHE_SLOT_OVERHEAD;
}

/* Everything but the two caches. */
static u128 fixed_memory(const hilo_problem *problem, const struct kernel_shape *shape,
                         const struct layout *layout, unsigned threads)
{
    const size_t chunk = spill_chunk_bytes(layout);
    const u128 ledger = (u128)layout_chunk_count(layout) * (sizeof(bool) + sizeof(uint32_t));
    return PROCESS_BYTES + vectors_memory(problem) + recurrence_memory(&shape->grid) +
           wavefront_memory(shape, threads) + swap_memory(&shape->grid) + ledger +
           (u128)threads * (STACK_BYTES + chunk + codec_memory(chunk));
}

/* The smallest caches in which every worker always finds an idle slot. */
static struct spill_plan least_plan(const hilo_problem *problem, const struct kernel_shape *shape,
                                    const struct layout *layout, unsigned threads)
{
    struct spill_plan plan = {
        .tiling = {shape->grid, *layout},
        .threads = threads,
        .tile_slots = MIN((size_t)threads * MAX_TILES_HELD, grid_tile_count(&shape->grid)),
        .chunk_slots = threads,
        .group = MAX(layout->side / shape->grid.side, 1),
    };
    const u128 memory = fixed_memory(problem, shape, layout, threads) +
                        plan.tile_slots * slot_cost(shape->grid.tile_bytes) +
                        plan.chunk_slots * slot_cost(spill_chunk_bytes(layout));
    /* So that a message can state it exactly. */
    plan.memory = (memory + MEBIBYTE - 1) / MEBIBYTE * MEBIBYTE;
    return plan;
}

/* Adds slots up to `wanted`, for at most `spare` bytes. */
static void grow(struct spill_plan *plan, size_t *slots, size_t wanted, size_t slot_bytes,
                 u128 spare)
{
    const size_t affordable = (size_t)(spare / slot_cost(slot_bytes));
    const size_t added = wanted > *slots ? MIN(wanted - *slots, affordable) : 0;
    *slots += added;
    plan->memory += added * slot_cost(slot_bytes);
}

static void spend_the_rest(struct spill_plan *plan, bool local, u128 memory)
{
    const struct grid *grid = &plan->tiling.grid;
    const struct layout *layout = &plan->tiling.layout;
    const size_t chunks_per_tile = divide_up(grid->side, layout->side);
    const size_t chunks = (CHUNKS_READ_AT_ONCE + plan->threads) * chunks_per_tile;
    grow(plan, &plan->chunk_slots, MIN(chunks, layout_chunk_count(layout)),
         spill_chunk_bytes(layout), (memory - plan->memory) / 4);

    /* Any other kernel reads the whole column below a tile. */
    const size_t slots_per_column =
        local ? SLOTS_PER_ACTIVE_TILE * MAX(plan->group, plan->threads) : 2 * grid->tiles;
    grow(plan, &plan->tile_slots, MIN(slots_per_column * grid->tiles, grid_tile_count(grid)),
         grid->tile_bytes, memory - plan->memory);
    const bool all_fit = plan->tile_slots == grid_tile_count(grid);
    const size_t groups = plan->tile_slots / slots_per_column / plan->group;
    plan->band = all_fit ? grid->tiles : MAX(groups, 1) * plan->group;
}

struct spill_plan spill_plan(const hilo_problem *problem, const struct kernel_shape *shape,
                             const struct layout *layout, unsigned threads, uint64_t memory)
{
    struct spill_plan plan = least_plan(problem, shape, layout, threads);
    while (plan.memory > memory && plan.threads > 1)
        plan = least_plan(problem, shape, layout, plan.threads - 1);
    plan.least_memory = least_plan(problem, shape, layout, 1).memory;
    /* A cgroup also counts page tables, and files on their way to the disk. */
    const u128 usable = memory - memory / 16;
    const bool local = problem->spec.objective == HILO_WORST && !shape->tries_every_split;
    spend_the_rest(&plan, local, MAX(usable, plan.memory));
    return plan;
}

static uint64_t rank_in_bands(const void *argument, struct tile_id id)
{
    const struct spill_plan *plan = argument;
    const uint64_t band = id.column / plan->band;
    const uint64_t height = plan->tiling.grid.tiles - id.row / plan->group;
    return (band << RANK_BITS | height) << RANK_BITS | id.column;
}

struct tile_order spill_order(const struct spill_plan *plan)
{
    return (struct tile_order){.rank = rank_in_bands, .argument = plan};
}
