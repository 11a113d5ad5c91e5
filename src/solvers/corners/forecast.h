/* How many corners a table will have. Nothing tells that but finding them, so this solves two small
 * samples of the costs, and lets the count grow on by the same power. */
#ifndef HILO_SOLVERS_CORNERS_FORECAST_H
#define HILO_SOLVERS_CORNERS_FORECAST_H

#include "solvers/corners/run.h"
#include "solvers/solver.h"

/* Takes larger samples while it seems that the corners need over `memory` at `bytes_each`. */
struct forecast forecast_corners(struct line line, double bytes_each, uint64_t memory);

#endif
