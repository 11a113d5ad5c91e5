/* The period of a game with a finite list of moves, proved by a repeated window. */
#ifndef HILO_COINS_CYCLE_H
#define HILO_COINS_CYCLE_H

#include "coins/tape.h"

struct cycle {
    uint64_t period; /* the least; 0 if none was needed */
    uint64_t anchor; /* from here on, a position and its window recur with that period */
};

/* Runs a fresh tape until the period is proved or `last` is computed, whichever comes first.
 * Fails with HILO_LIMIT if the game's limit comes before both. */
hilo_status cycle_search(struct tape *tape, uint64_t last, struct cycle *cycle, hilo_error *error);

/* A position within reach that has the same value and the same window. */
static inline uint64_t cycle_fold(const struct cycle *cycle, uint64_t position)
{
    if (cycle->period == 0 || position < cycle->anchor)
        return position;
    return cycle->anchor + (position - cycle->anchor) % cycle->period;
}

/* The least preperiod and period, in normal play. */
hilo_status cycle_measure(const struct coin_game *game, enum valuation kind, hilo_period *period,
                          hilo_error *error);

#endif
