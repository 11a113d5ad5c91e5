/* Where tiles lie on a machine with NUMA nodes.
 *
 * Rows of tiles are dealt out to nodes in turn, in proportion to their workers. Every diagonal is
 * then divided fairly, and a tile's left sides, which lie in its own row, are on its own node. */
#ifndef HILO_TILES_HOMES_H
#define HILO_TILES_HOMES_H

#include "machine/arena.h"
#include "solvers/wavefront/tiles/grid.h"

struct home {
    size_t workers;
    size_t tiles; /* in its rows */
};

struct homes {
    unsigned count;
    unsigned *row_node;
    struct home *nodes;
    struct arena *arenas; /* by node, for their user to map */
};

/* After a failure, homes_free is still due. It unmaps the arenas. */
hilo_status homes_deal(struct homes *homes, const struct grid *grid, const struct machine *machine,
                       unsigned threads, hilo_error *error);
void homes_free(struct homes *homes);

static inline unsigned homes_node(const struct homes *homes, struct tile_id id)
{
    return homes->row_node ? homes->row_node[id.row] : 0;
}

#endif
