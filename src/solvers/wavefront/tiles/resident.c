#include "solvers/wavefront/tiles/resident.h"

#include "base/error.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* The slots of one node. */
struct pool {
    pthread_mutex_t lock;
    char *unused;   /* the first that was never given out */
    char *returned; /* each starts with a pointer to the next */
    size_t workers;
    size_t owned; /* tiles */
};

static unsigned node_of(const struct resident *table, struct tile_id id)
{
    return table->row_node ? table->row_node[id.row] : 0;
}

/* Two workers that touch the same fresh huge page both clear one, and one's work is thrown away.
 * So each page has one slot whose worker faults it in, a little before it is needed. */
static void fault_ahead(const struct resident *table, const struct arena *arena, const char *slot)
{
    const size_t ahead = (size_t)(slot - arena->base) + table->lookahead;
    const size_t page = round_up(ahead, HUGE_PAGE_BYTES);
    if (page < ahead + table->grid.tile_bytes && page < arena->bytes)
        arena_prefault(arena, page, MIN(HUGE_PAGE_BYTES, arena->bytes - page));
}

static hilo_status begin(struct tile_source *source, unsigned worker, struct tile_id id,
                         void **tile, bool *stored, hilo_error *error)
{
    (void)worker;
    (void)error;
    const struct resident *table = (struct resident *)source;
    struct pool *pool = &table->pools[node_of(table, id)];
    char **slot = &table->tiles[grid_tile_index(id)];
    pthread_mutex_lock(&pool->lock);
    const bool fresh = !*slot && !pool->returned;
    if (fresh) {
        *slot = pool->unused;
        pool->unused += table->grid.tile_bytes;
    } else if (!*slot) {
        *slot = pool->returned;
        memcpy((void *)&pool->returned, *slot, sizeof pool->returned);
    }
    *tile = *slot;
    pthread_mutex_unlock(&pool->lock);
    *stored = false;
    if (fresh && table->arenas)
        fault_ahead(table, &table->arenas[node_of(table, id)], *tile);
    return HILO_OK;
}

static void share(struct tile_source *source, struct tile_id id)
{
    const struct resident *table = (struct resident *)source;
    struct pool *pool = &table->pools[node_of(table, id)];
    char **slot = &table->tiles[grid_tile_index(id)];
    pthread_mutex_lock(&pool->lock);
    memcpy(*slot, (void *)&pool->returned, sizeof pool->returned);
    pool->returned = *slot;
    pthread_mutex_unlock(&pool->lock);
    *slot = table->tiles[grid_tile_index((struct tile_id){id.row + 1, id.column})];
}

static const void *acquire(struct tile_source *source, unsigned worker, struct tile_id id)
{
    (void)worker;
    return ((struct resident *)source)->tiles[grid_tile_index(id)];
}

/* Each row goes to the node that has the fewest tiles for each of its workers so far. */
static void deal_rows(struct resident *table)
{
    for (size_t row = 0; row < table->grid.tiles; row++) {
        struct pool *best = table->pools;
        for (struct pool *pool = best; pool < table->pools + table->nodes; pool++) {
            if (pool->workers > 0 &&
                (best->workers == 0 || pool->owned * best->workers < best->owned * pool->workers))
                best = pool;
        }
        table->row_node[row] = (unsigned)(best - table->pools);
        best->owned += table->grid.tiles - row;
    }
}

static hilo_status place_on_nodes(struct resident *table, const struct machine *machine,
                                  unsigned threads, hilo_error *error)
{
    table->row_node = calloc(table->grid.tiles, sizeof *table->row_node);
    table->arenas = calloc(table->nodes, sizeof *table->arenas);
    table->node_shares = calloc(table->nodes, sizeof *table->node_shares);
    if (!table->row_node || !table->arenas || !table->node_shares)
        return FAIL_ALLOCATION(error);
    size_t most_workers = 0;
    for (unsigned worker = 0; worker < threads; worker++) {
        const size_t count = ++table->pools[machine_worker_node(machine, worker)].workers;
        most_workers = MAX(most_workers, count);
    }
    /* Far enough that the other workers do not reach the page while it is being cleared. */
    table->lookahead = (most_workers - 1) * (HUGE_PAGE_BYTES + table->grid.tile_bytes);
    deal_rows(table);
    for (unsigned node = 0; node < table->nodes; node++) {
        struct pool *pool = &table->pools[node];
        TRY(arena_map(machine, node, pool->owned * table->grid.tile_bytes, &table->arenas[node],
                      error));
        pool->unused = table->arenas[node].base;
    }
    return HILO_OK;
}

u128 resident_memory(const struct grid *grid)
{
    const u128 tiles = (u128)grid->tiles * (grid->tiles + 1) / 2;
    return saturating_multiply(tiles, grid->tile_bytes + sizeof(char *));
}

hilo_status resident_init(struct resident *table, const struct grid *grid,
                          const struct machine *machine, unsigned threads, hilo_error *error)
{
    static const struct tile_source_ops ops = {.begin = begin, .share = share, .acquire = acquire};
    const unsigned nodes = machine ? machine_topology(machine)->node_count : 1;
    *table = (struct resident){.source = {&ops}, .grid = *grid};
    table->tiles = calloc(grid_tile_count(grid), sizeof *table->tiles);
    table->pools = calloc(nodes, sizeof *table->pools);
    if (!table->tiles || !table->pools)
        return FAIL_ALLOCATION(error);
    for (; table->nodes < nodes; table->nodes++)
        table->pools[table->nodes] = (struct pool){.lock = PTHREAD_MUTEX_INITIALIZER};
    if (machine)
        return place_on_nodes(table, machine, threads, error);
    table->heap_tiles = malloc(grid_tile_count(grid) * grid->tile_bytes + CACHE_LINE);
    if (!table->heap_tiles)
        return FAIL_ALLOCATION(error);
    table->pools[0].unused = align_to_cache_line(table->heap_tiles);
    return HILO_OK;
}

void resident_free(struct resident *table)
{
    for (unsigned node = 0; node < table->nodes; node++) {
        pthread_mutex_destroy(&table->pools[node].lock);
        if (table->arenas)
            arena_unmap(&table->arenas[node]);
    }
    free(table->pools);
    free(table->arenas);
    free(table->row_node);
    free(table->node_shares);
    free(table->heap_tiles);
    free((void *)table->tiles);
}

void resident_copy(const struct resident *table, size_t top, size_t left, size_t rows,
                   size_t columns, int64_t *cells)
{
    const struct grid *grid = &table->grid;
    const size_t side = grid->side;
    for (size_t i = top; i < top + rows; i++) {
        size_t j = left;
        for (; j < left + columns && j < i; j++)
            *cells++ = -1;
        while (j < left + columns) {
            const struct tile_id id = {i / side, j / side};
            const char *tile = table->tiles[grid_tile_index(id)];
            const size_t first = id.column * side;
            for (const size_t end = MIN(left + columns, first + side); j < end; j++)
                *cells++ = grid_read_cell(grid, tile, i - id.row * side, j - first);
        }
    }
}
