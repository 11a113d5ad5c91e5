/* The sieve for the game of taking squares. */
#ifndef HILO_COINS_SIEVE_H
#define HILO_COINS_SIEVE_H

#include "coins/game.h"

enum {
    SEGMENT_POSITIONS = 1 << 16,
    SEGMENT_WORDS = SEGMENT_POSITIONS / 64
};

struct sieve_request {
    uint64_t last;
    /* NULL, or a bit for each position that may not be a member, in whole segments. The sink may
     * set the bit of the member that it is given. */
    const uint64_t *excluded;
    struct sink sink;
    /* NULL, or what to report in place of the sieve's own progress. The sink may change it. */
    const hilo_progress *progress;
};

/* Gives the sink, in order, the members in 0..last of this set: a position is a member unless it
 * is excluded, or lies a square above a member. With nothing excluded they are the losers. */
hilo_status sieve_run(const struct coin_game *game, const struct sieve_request *request,
                      hilo_error *error);

/* An estimate of the bytes that a run needs, on the high side. */
uint64_t sieve_memory(const struct coin_game *game, uint64_t last);

/* The largest root with root * root <= number, for a number up to 2^62. */
uint64_t square_root(uint64_t number);

#endif
