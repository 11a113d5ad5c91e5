/* A source of tiles that keeps only some in memory, and the rest in a store.
 *
 * The worker that commits the last tile of a chunk compresses and writes the chunk. From then on
 * its tiles cost nothing to forget, and are cut from the chunk again if a kernel asks for them. A
 * resumed run differs only in that some chunks are written before it starts. */
#ifndef HILO_TILES_SPILL_H
#define HILO_TILES_SPILL_H

#include "solvers/wavefront/tiles/homes.h"
#include "solvers/wavefront/tiles/spill_plan.h"
#include "store/writer.h"

/* All arguments must outlive the source. Destroy it even after a failure. */
hilo_status spill_create(const struct spill_plan *plan, const struct recurrence *recurrence,
                         const struct writer *writer, const struct machine *machine,
                         struct tile_source **source, hilo_error *error);

/* For a share of a table: where to find the tiles of a chunk that reaches into the band before. */
void spill_join(struct tile_source *source, struct tile_source *whole);

const struct homes *spill_homes(const struct tile_source *source);
void spill_destroy(struct tile_source *source);

#endif
