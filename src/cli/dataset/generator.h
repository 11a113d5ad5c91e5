/* Draws the problems of a dataset. Everything here is integer arithmetic, and is fixed for ever:
 * docs/datasets.md defines it, and any change is a new generator version. */
#ifndef HILO_CLI_DATASET_GENERATOR_H
#define HILO_CLI_DATASET_GENERATOR_H

#include "cli/dataset/recipe.h"

enum {
    MAX_DRAWN_HEAPS = 4,
    MAX_DRAWN_MOVES = 5,
    MAX_DRAWN_AMOUNT = 20
};

struct random {
    uint64_t state;
};

struct drawn_coins {
    size_t heap_count;
    size_t move_count;
    uint64_t heaps[MAX_DRAWN_HEAPS];
    uint64_t moves[MAX_MOVES]; /* rising */
};

/* Each attempt at each record has a stream of its own, so none depends on another. */
struct random random_start(uint64_t seed, uint64_t record, uint64_t attempt);

/* A search problem takes these three in turn. A family that lists nothing is left undrawn. */
size_t draw_size(const struct recipe *recipe, struct random *random);
void draw_costs(const struct recipe *recipe, struct random *random, hilo_decimal *costs, size_t n);
void draw_weights(const struct recipe *recipe, struct random *random, hilo_decimal *weights,
                  size_t n);

struct drawn_coins draw_coins(const struct recipe *recipe, struct random *random);

#endif
