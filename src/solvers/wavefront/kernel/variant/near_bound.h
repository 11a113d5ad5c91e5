/* The bound of slack.h for the near segments of an expected-cost tile, all at once.
 *
 * Near splits read the tile itself. But if none of them can improve on the cells as the far splits
 * left them, then by induction on the length of the range those cells are already final. */
#ifndef HILO_KERNEL_VARIANT_NEAR_BOUND_H
#define HILO_KERNEL_VARIANT_NEAR_BOUND_H

#include "solvers/wavefront/kernel/variant/tile.h"

#define far_splits_suffice VARIANT(far_splits_suffice)

/* The tile must hold the best of its far splits, and its summary must be of those cells. */
bool far_splits_suffice(const struct tile_job *job, const struct tile_view *view,
                        const struct near *near);

#endif
