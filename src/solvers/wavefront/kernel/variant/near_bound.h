/* Ruling out the near splits of an expected-cost tile, which holds the best of its far ones. */
#ifndef HILO_KERNEL_VARIANT_NEAR_BOUND_H
#define HILO_KERNEL_VARIANT_NEAR_BOUND_H

#include "solvers/wavefront/kernel/variant/expected.h"
#include "solvers/wavefront/kernel/variant/tile.h"

#define cheap_row_runs VARIANT(cheap_row_runs)
#define cheap_column_runs VARIANT(cheap_column_runs)
#define far_splits_suffice VARIANT(far_splits_suffice)

/* A bit for each run of a near segment, unless its guesses cost more than any of them can save. */
unsigned cheap_row_runs(const struct work *work);
unsigned cheap_column_runs(const struct work *work);

/* The bound of slack.h for those runs, all at once; the summary must be of the present cells.
 *
 * Near splits read the tile itself. But if none of them can improve on the cells as the far splits
 * left them, then by induction on the length of the range those cells are already final. */
bool far_splits_suffice(const struct work *work, const struct near *near);

#endif
