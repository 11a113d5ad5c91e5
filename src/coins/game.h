/* A checked coin game, and what its solvers have in common. */
#ifndef HILO_COINS_GAME_H
#define HILO_COINS_GAME_H

#include "machine/machine.h"

#include <hilo/coins.h>

struct coin_game {
    hilo_coins_spec spec; /* without its takes */
    uint32_t *takes;      /* ascending and distinct; NULL for squares */
    size_t take_count;
    const hilo_options *options;
    const struct machine *machine; /* NULL for a small problem, which runs on the calling thread */
};

hilo_status game_open(const hilo_coins_spec *spec, const hilo_options *options,
                      struct coin_game *game, hilo_error *error);
void game_close(struct coin_game *game);

static inline bool game_takes_squares(const struct coin_game *game)
{
    return game->spec.family == HILO_TAKE_SQUARES;
}

static inline uint32_t game_smallest_take(const struct coin_game *game)
{
    return game_takes_squares(game) ? 1 : game->takes[0];
}

/* Refuses a run that needs more bytes than the options or the machine allow. */
hilo_status game_check_memory(const struct coin_game *game, uint64_t bytes, hilo_error *error);

uint64_t largest_heap(const uint64_t *heaps, size_t count);

/* Records that taking `take` from heaps[index] wins, unless `take` is 0. */
static inline void answer_set_move(hilo_coins_answer *answer, size_t index, uint64_t take)
{
    if (take == 0)
        return;
    answer->first_player_wins = true;
    answer->heap = index + 1;
    answer->take = take;
}

/* What is worked out for each position. */
enum valuation {
    BY_OUTCOME,
    BY_GRUNDY
};

/* Receives the terms of a sequence in order, on the calling thread. */
struct sink {
    hilo_status (*put)(void *state, uint64_t term, hilo_error *error);
    void *state;
};

/* The solver of a family of moves. All of it is for normal play, from which coins.c derives
 * misere play. An answer or a count arrives zeroed. */
struct coin_solver {
    /* The winner of one heap and the winning move, from outcomes alone. */
    hilo_status (*decide)(const struct coin_game *game, uint64_t heap, hilo_coins_answer *answer,
                          hilo_error *error);
    /* The whole answer, from Grundy values. */
    hilo_status (*combine)(const struct coin_game *game, const uint64_t *heaps, size_t count,
                           hilo_coins_answer *answer, hilo_error *error);
    /* The largest single heap whose Grundy value is sought, though the winner does without it. */
    uint64_t last_offered_grundy;
    /* The losing positions, or every position's Grundy value. */
    hilo_status (*list)(const struct coin_game *game, enum valuation kind, uint64_t last,
                        struct sink sink, hilo_error *error);
    hilo_status (*count_losing)(const struct coin_game *game, uint64_t last, uint64_t *count,
                                hilo_error *error);
};

extern const struct coin_solver finite_solver;
extern const struct coin_solver squares_solver;

#endif
