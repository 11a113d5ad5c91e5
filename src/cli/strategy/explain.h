/* Why the first guess is the best: it stands beside its nearest rivals and the midpoint. */
#ifndef HILO_CLI_STRATEGY_EXPLAIN_H
#define HILO_CLI_STRATEGY_EXPLAIN_H

#include "cli/problem/answer.h"
#include "cli/strategy/choice.h"

enum {
    BEST_SHOWN = 3
};

struct explanation {
    const struct answer *answer;
    uint64_t first, last; /* the guesses that were compared */
    bool complete;        /* there are no others */
    uint64_t midpoint;
    size_t count;                          /* 0 if no guess is needed */
    struct choice choices[BEST_SHOWN + 1]; /* the cheapest first */
};

/* The explanation borrows the answer, which is the solution's. */
hilo_status explanation_find(hilo_solution *solution, const struct answer *answer,
                             struct explanation *self, hilo_error *error);

hilo_status explanation_print(const struct explanation *self, hilo_error *error);

/* Adds `explanation` to an open object. */
void explanation_put_field(struct json_writer *json, const struct explanation *self);

#endif
