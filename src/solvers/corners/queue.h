/* Piles of priced ranges, and a radix heap of piles that gives them out by rising value. */
#ifndef HILO_SOLVERS_CORNERS_QUEUE_H
#define HILO_SOLVERS_CORNERS_QUEUE_H

#include "base/integer.h"
#include "machine/region.h"

enum {
    SHEET_RANGES = 67, /* 17 cache lines, so that sheets spread over the cache's sets */
    DIGIT_BITS = 6,
    DIGITS = 11
};

/* The posts start..end can be searched for `value`. */
struct range {
    uint64_t value;
    uint32_t start, end;
};

struct sheet {
    struct sheet *next;
    size_t count;
    struct range ranges[SHEET_RANGES];
};

/* In the order of their adding. Starts as zeros. */
struct pile {
    struct sheet *first, *last;
};

/* A worker's sheets. Once they run out, piles lose what is added, and `exhausted` tells so. */
struct stock {
    struct pool pool;
    bool exhausted;
    hilo_error cause;
};

bool pile_extend(struct pile *pile, struct stock *stock);

static inline void pile_add(struct pile *pile, struct range range, struct stock *stock)
{
    if ((pile->last && pile->last->count < SHEET_RANGES) || pile_extend(pile, stock))
        pile->last->ranges[pile->last->count++] = range;
}

/* Returns a sheet to the stock, and yields the one after it. */
static inline struct sheet *sheet_discard(struct sheet *sheet, struct stock *stock)
{
    struct sheet *next = sheet->next;
    pool_return(&stock->pool, sheet);
    return next;
}

/* A range lies with the highest digit in which its value differs from `now`. */
struct queue {
    uint64_t now; /* no value is lower */
    uint64_t filled[DIGITS];
    struct bucket {
        struct pile pile;
        uint64_t least;
    } buckets[DIGITS][1 << DIGIT_BITS];
};

static inline void queue_add(struct queue *queue, struct range range, struct stock *stock)
{
    const unsigned place = floor_log2((range.value ^ queue->now) | 1) / DIGIT_BITS;
    const unsigned digit = (range.value >> place * DIGIT_BITS) % (1 << DIGIT_BITS);
    struct bucket *bucket = &queue->buckets[place][digit];
    bucket->least = bucket->pile.first ? MIN(bucket->least, range.value) : range.value;
    queue->filled[place] |= UINT64_C(1) << digit;
    pile_add(&bucket->pile, range, stock);
}

/* Moves `now` to the least value. False if there is none. */
bool queue_advance(struct queue *queue, struct stock *stock);

/* Takes out the ranges whose value is `now`. */
struct sheet *queue_take(struct queue *queue);

/* Takes out some of the ranges; NULL once there are none. */
struct sheet *queue_take_any(struct queue *queue);

#endif
