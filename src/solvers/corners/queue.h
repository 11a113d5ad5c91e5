/* A radix heap of piles, which gives out their ranges by rising value. */
#ifndef HILO_SOLVERS_CORNERS_QUEUE_H
#define HILO_SOLVERS_CORNERS_QUEUE_H

#include "solvers/corners/pile.h"

enum {
    DIGIT_BITS = 6,
    DIGITS = 11
};

/* A range lies with the highest digit in which its value differs from `now`. */
struct queue {
    uint64_t now; /* no value is lower */
    uint64_t filled[DIGITS];
    struct bucket {
        struct pile pile;
        uint64_t headroom; /* above its least value, so that 0 stands for none */
    } buckets[DIGITS][1 << DIGIT_BITS];
};

static inline void queue_add(struct queue *queue, struct range range, struct stock *stock)
{
    const unsigned place = floor_log2((range.value ^ queue->now) | 1) / DIGIT_BITS;
    const unsigned digit = (range.value >> place * DIGIT_BITS) % (1 << DIGIT_BITS);
    struct bucket *bucket = &queue->buckets[place][digit];
    bucket->headroom = MAX(bucket->headroom, UINT64_MAX - range.value);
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
