#include "solvers/wavefront/tiles/shelf.h"

#include "base/error.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

hilo_status shelf_init(struct shelf *shelf, const struct folder *folder, const struct grid *grid,
                       hilo_error *error)
{
    *shelf = (struct shelf){.folder = folder, .tile_bytes = grid->tile_bytes, .descriptor = -1};
    shelf->place_of = calloc(grid_tile_count(grid), sizeof *shelf->place_of);
    shelf->vacant = calloc(grid_tile_count(grid), sizeof *shelf->vacant);
    if (!shelf->place_of || !shelf->vacant)
        return FAIL_ALLOCATION(error);
    return HILO_OK;
}

void shelf_free(struct shelf *shelf)
{
    if (shelf->descriptor >= 0)
        close(shelf->descriptor);
    free(shelf->place_of);
    free(shelf->vacant);
}

static uint64_t offset_of(const struct shelf *shelf, uint32_t place)
{
    return (uint64_t)(place - 1) * shelf->tile_bytes;
}

hilo_status shelf_put(struct shelf *shelf, size_t index, const void *tile, hilo_error *error)
{
    if (shelf->descriptor < 0)
        TRY(folder_open_scratch(shelf->folder, &shelf->descriptor, error));
    const uint32_t place =
        shelf->vacant_count > 0 ? shelf->vacant[--shelf->vacant_count] : ++shelf->places;
    if (!write_fully(shelf->descriptor, tile, shelf->tile_bytes, offset_of(shelf, place))) {
        folder_describe_write(shelf->folder, "(scratch)", offset_of(shelf, place + 1), error);
        return HILO_IO;
    }
    shelf->place_of[index] = place;
    return HILO_OK;
}

hilo_status shelf_get(const struct shelf *shelf, size_t index, void *tile, hilo_error *error)
{
    const uint64_t offset = offset_of(shelf, shelf->place_of[index]);
    if (!read_fully(shelf->descriptor, tile, shelf->tile_bytes, offset))
        return FAIL_TO(error, "read", shelf->folder, "(scratch)");
    return HILO_OK;
}

void shelf_drop(struct shelf *shelf, size_t index)
{
    if (shelf_holds(shelf, index))
        shelf->vacant[shelf->vacant_count++] = shelf->place_of[index];
    shelf->place_of[index] = 0;
}
