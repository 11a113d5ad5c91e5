/* A swap file for tiles that must leave memory before their chunk is whole.
 *
 * With enough memory it is never even created. It is there so that no worker has to wait for room,
 * which would risk a deadlock, in whatever order the tiles finish. It has no lock. */
#ifndef HILO_TILES_SWAP_H
#define HILO_TILES_SWAP_H

#include "base/folder.h"
#include "solvers/wavefront/tiles/grid.h"

struct swap {
    const struct folder *folder;
    size_t tile_bytes;
    int descriptor;     /* -1 until it is needed */
    uint32_t *place_of; /* each tile's place in the file, counted from 1; or 0 */
    uint32_t *vacant;   /* a stack of places to use again */
    uint32_t vacant_count;
    uint32_t places;
};

static inline size_t swap_memory(const struct grid *grid)
{
    return 2 * grid_tile_count(grid) * sizeof(uint32_t);
}

/* Free it even on failure. Tiles are named by grid_tile_index. */
hilo_status swap_init(struct swap *swap, const struct folder *folder, const struct grid *grid,
                      hilo_error *error);
void swap_free(struct swap *swap);

static inline bool swap_holds(const struct swap *swap, size_t index)
{
    return swap->place_of[index] != 0;
}

hilo_status swap_put(struct swap *swap, size_t index, const void *tile, hilo_error *error);
hilo_status swap_get(const struct swap *swap, size_t index, void *tile, hilo_error *error);

/* Forgets a tile, if it is there. */
void swap_drop(struct swap *swap, size_t index);

#endif
