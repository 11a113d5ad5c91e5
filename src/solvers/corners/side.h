/* One side of a sector of guesses: how far the present budget reaches from each. The other side is
 * kept as seen in a mirror, so that the same code serves both. */
#ifndef HILO_SOLVERS_CORNERS_SIDE_H
#define HILO_SOLVERS_CORNERS_SIDE_H

#include "solvers/corners/ranges.h"

enum {
    WIDEST_SECTOR = 1024,
    STRIDE = 16,              /* columns that are lowered at once */
    MOST_SIDE_POSTS = 1 << 28 /* so that the gains of a stride fit 32 bits */
};

/* Guess k of one side is guess width - 1 - k of the other. */
struct side {
    uint32_t *reach; /* where the lower side of each guess starts; STRIDE zeros lie before it */
    uint64_t *cost;
    int16_t *cheaper; /* the nearest earlier guess that is cheaper, or -1 */
    struct pile news; /* the tier's ranges that end here, by value */
    struct pile edge; /* the furthest of those; then, of those that end in any later sector */
};

size_t side_bytes(size_t width);

/* In so many bytes of zeros. */
struct side side_in(void *memory, size_t width);

/* Once the costs are set. */
void side_link_cheaper(struct side *side, size_t width);

/* Drops the offers that the side holds already, or that lie inside another that is no dearer. They
 * come by rising value, and all end in this sector. */
void side_keep_outermost(const struct side *side, size_t width, struct ranges *offers);

/* Spelled out, since compilers make slower code of the plain loop. */
typedef int32_t reach_quad __attribute__((vector_size(16), aligned(4), may_alias));

/* Lets the columns up to `column` reach `start`, and returns the cells that they gain. */
static inline uint64_t reach_extend(uint32_t *reach, size_t column, uint32_t start)
{
    uint64_t cells = 0;
    uint32_t *first = reach + column + 1;
    do {
        first -= STRIDE;
        reach_quad gains = {0};
#pragma GCC unroll 4
        for (size_t i = 0; i < STRIDE; i += 4) {
            reach_quad *quad = (reach_quad *)(first + i);
            const reach_quad excess = *quad - (int32_t)start;
            const reach_quad gain = excess & (excess > 0);
            *quad -= gain;
            gains += gain;
        }
        cells += (uint64_t)(gains[0] + gains[1]) + (uint64_t)(gains[2] + gains[3]);
    } while (first[-1] > start);
    return cells;
}

#endif
