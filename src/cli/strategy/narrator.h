/* What `hilo play` says before and after the guesses. */
#ifndef HILO_CLI_STRATEGY_NARRATOR_H
#define HILO_CLI_STRATEGY_NARRATOR_H

#include "cli/strategy/choice.h"

#define INSTRUCTIONS "Type a guess, 'hint', 'help' or 'quit'."

struct game {
    hilo_solution *solution;
    uint64_t from, to;
    uint64_t hidden; /* 0 for the adversary */
    bool drawn;      /* it was hidden at random */
    hilo_move left;  /* the last move; before the first, only its range and `finished` are set */
    u128 paid;
    uint64_t guesses;
    struct {
        uint64_t from, to;
        struct choice choice; /* its guess is HILO_NO_GUESS while all have been optimal */
    } slip;
};

/* The rules, in one line unless standard output is a terminal. */
void narrate_opening(const struct game *game);
void narrate_help(const struct game *game);

/* The bill is the last line. */
hilo_status narrate_ending(const struct game *game, hilo_error *error);

#endif
