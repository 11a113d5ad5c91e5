/* How many candidates a tree of limited height can search, if its longest paths must stay well
 * below the top of the range. This is the closed form of docs/budget.md, "Shallow trees". */
#ifndef HILO_BUDGET_SHALLOW_H
#define HILO_BUDGET_SHALLOW_H

#include "base/integer.h"

#define SHALLOW_MAX_LEVELS 60 /* 10^18 < 2^60 */

/* The greatest margins, by [height][above]. A tree is wide if its upper side reaches full height,
 * and narrow if only its lower side does. */
struct shallow {
    i128 wide[SHALLOW_MAX_LEVELS][SHALLOW_MAX_LEVELS]; /* of wide trees */
    i128 best[SHALLOW_MAX_LEVELS][2];                  /* of all trees */
};

/* Prepares for height + above <= levels, which must be below SHALLOW_MAX_LEVELS. */
void shallow_init(struct shallow *shallow, unsigned levels);

/* The greatest length of a range that a tree of at most `height` guesses searches, such that each
 * path of exactly that many has a margin of `margin` or more. The margin is the sum of the guesses'
 * distances from the top of the range; it includes `above` earlier guesses, 0 or 1, made just
 * below the range. */
uint64_t shallow_length(const struct shallow *shallow, unsigned height, unsigned above,
                        i128 margin);

#endif
