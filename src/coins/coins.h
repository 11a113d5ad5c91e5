/* The questions of <hilo/coins.h>, for a checked game and heaps within the limit. */
#ifndef HILO_COINS_COINS_H
#define HILO_COINS_COINS_H

#include "coins/game.h"

/* Sets `decided` if the answer holds, which with HILO_LIMIT it may do but for its Grundy value. */
hilo_status coins_solve(const struct coin_game *game, const uint64_t *heaps, size_t count,
                        hilo_coins_answer *answer, bool *decided, hilo_error *error);
hilo_status coins_period(const struct coin_game *game, hilo_coins_sequence sequence,
                         hilo_period *period, hilo_error *error);
hilo_status coins_list(const struct coin_game *game, hilo_coins_sequence sequence, uint64_t last,
                       hilo_coins_sink *sink, void *user, hilo_error *error);
hilo_status coins_count_losing(const struct coin_game *game, uint64_t last, uint64_t *count,
                               hilo_error *error);

#endif
