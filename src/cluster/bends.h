/* Makes cells small before they are compressed. A *bend* is a second difference, here down the
 * columns of a panel, so both ways are plain vector arithmetic on a tile as it lies. A wide cell
 * counts as two words of 32 bits, whose upper one hardly ever bends. */
#ifndef HILO_CLUSTER_BENDS_H
#define HILO_CLUSTER_BENDS_H

#include "solvers/wavefront/tiles/grid.h"

enum {
    BEND_GROUP_BYTES = 128 /* of cells */
};

struct cell_array {
    size_t bytes; /* a multiple of BEND_GROUP_BYTES */
    size_t cell_bytes;
};

static inline size_t bends_bound(size_t bytes)
{
    return bytes + bytes / BEND_GROUP_BYTES;
}

/* Returns the bytes that it has written. */
size_t bends_encode(struct cell_array array, const void *cells, uint8_t *bends);
void bends_decode(struct cell_array array, const uint8_t *bends, void *cells);

#endif
