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

/* Lets the columns up to `column` reach `start`, and returns the cells that they gain. */
static inline uint64_t reach_extend(uint32_t *reach, size_t column, uint32_t start)
{
    uint64_t cells = 0;
    uint32_t *first = reach + column + 1;
    do {
        first -= STRIDE;
        uint32_t gains = 0;
#pragma omp simd reduction(+ : gains)
        for (size_t i = 0; i < STRIDE; i++) {
            const int32_t excess = (int32_t)(first[i] - start);
            const uint32_t gain = (uint32_t)MAX(excess, 0);
            first[i] -= gain;
            gains += gain;
        }
        cells += gains;
    } while (first[-1] > start);
    return cells;
}

#endif
