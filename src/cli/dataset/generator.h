/* Draws the problems of a dataset. Everything here is integer arithmetic, and is fixed for ever:
 * docs/datasets.md defines it, and any change is a new generator version. */
#ifndef HILO_CLI_DATASET_GENERATOR_H
#define HILO_CLI_DATASET_GENERATOR_H

#include "cli/dataset/recipe.h"

struct drawn_coins {
    size_t heap_count;
    size_t move_count;
    uint64_t heaps[MAX_HEAPS];
    uint64_t moves[MAX_MOVES]; /* rising */
};

/* `numbers` has room for the recipe's most costs and weights, and the result points into it. */
hilo_input draw_search(const struct recipe *recipe, uint64_t id, uint64_t attempt,
                       hilo_decimal *numbers);
struct drawn_coins draw_coins(const struct recipe *recipe, uint64_t id);

#endif
