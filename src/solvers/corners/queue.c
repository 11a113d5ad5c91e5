#include "solvers/corners/queue.h"

static struct sheet *take_bucket(struct queue *queue, unsigned place, unsigned digit)
{
    struct sheet *sheets = queue->buckets[place][digit].pile.first;
    queue->buckets[place][digit] = (struct bucket){0};
    queue->filled[place] &= ~(UINT64_C(1) << digit);
    return sheets;
}

static bool find_lowest(const struct queue *queue, unsigned *place, unsigned *digit)
{
    for (*place = 0; *place < DIGITS; ++*place) {
        if (queue->filled[*place]) {
            *digit = (unsigned)__builtin_ctzll(queue->filled[*place]);
            return true;
        }
    }
    return false;
}

bool queue_advance(struct queue *queue, struct stock *stock)
{
    unsigned place;
    unsigned digit;
    if (!find_lowest(queue, &place, &digit))
        return false;
    queue->now = UINT64_MAX - queue->buckets[place][digit].headroom;
    struct sheet *sheet = place > 0 ? take_bucket(queue, place, digit) : NULL;
    for (; sheet; sheet = sheet_discard(sheet, stock)) {
        for (size_t i = 0; i < sheet->count; i++)
            queue_add(queue, sheet->ranges[i], stock);
    }
    return true;
}

struct sheet *queue_take(struct queue *queue)
{
    return take_bucket(queue, 0, queue->now % (1 << DIGIT_BITS));
}

struct sheet *queue_take_any(struct queue *queue)
{
    unsigned place;
    unsigned digit;
    return find_lowest(queue, &place, &digit) ? take_bucket(queue, place, digit) : NULL;
}
