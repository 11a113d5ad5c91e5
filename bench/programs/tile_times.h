/* How long tiles take, measured in a real run on one thread. */
#ifndef HILO_BENCH_TILE_TIMES_H
#define HILO_BENCH_TILE_TIMES_H

#include "machine/machine.h"
#include "solvers/wavefront/kernel/kernel.h"

/* Tiles on or next to the diagonal do other work than the rest, and are timed apart. */
enum {
    NEAR_DIAGONALS = 2
};

/* The mean seconds of a tile, by its distance from the diagonal in tiles. */
struct tile_times {
    double near[NEAR_DIAGONALS];
    double base; /* further out: base + slope * distance */
    double slope;
    double faults;     /* a tile's share of the page faults, on top of the above */
    double bytes;      /* and of the memory written: a shared tile takes none */
    double handover;   /* between one tile and the next; workers take turns at this */
    double split_cost; /* a run's time with every tile in MAX_TILE_PARTS parts over its time with
                          whole tiles; 0 if the kernel splits none */
};

/* Fills the problem's table in that shape, and sets `sum` to the sum of its cells. */
struct tile_times tile_times_measure(const struct machine *machine, const hilo_problem *problem,
                                     const struct kernel_shape *shape, u128 *sum);

static inline double tile_seconds(const struct tile_times *times, size_t distance)
{
    const double filling = distance < NEAR_DIAGONALS
                               ? times->near[distance]
                               : times->base + times->slope * (double)distance;
    return filling + times->faults;
}

#endif
