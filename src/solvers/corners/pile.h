/* Piles of priced ranges, which grow by sheets from a worker's stock. */
#ifndef HILO_SOLVERS_CORNERS_PILE_H
#define HILO_SOLVERS_CORNERS_PILE_H

#include "base/error.h"
#include "base/integer.h"
#include "machine/region.h"

enum {
    SHEET_RANGES = 67 /* 17 cache lines, so that sheets spread over the cache's sets */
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
    size_t sheets; /* that it has been given */
};

/* A worker's sheets. Once they run out, piles lose what is added, and `exhausted` tells so. */
struct stock {
    struct pool pool;
    bool exhausted;
    hilo_error cause;
};

static inline struct stock stock_in(struct region *region, unsigned worker)
{
    return (struct stock){.pool = {.region = region,
                                   .block_bytes = sizeof(struct sheet),
                                   .first_worker = worker,
                                   .workers = 1}};
}

static inline hilo_status stock_check(const struct stock *stock, hilo_error *error)
{
    return stock->exhausted ? FAIL(error, HILO_NO_MEMORY, "%s", stock->cause.message) : HILO_OK;
}

bool pile_extend(struct pile *pile, struct stock *stock);

static inline void pile_add(struct pile *pile, struct range range, struct stock *stock)
{
    if ((pile->last && pile->last->count < SHEET_RANGES) || pile_extend(pile, stock))
        pile->last->ranges[pile->last->count++] = range;
}

void pile_add_all(struct pile *pile, const struct range *ranges, size_t count, struct stock *stock);

/* Empties a pile into `ranges`, and returns their number. */
size_t pile_unload(struct pile *pile, struct range *ranges, struct stock *stock);

/* Also asks for the sheet after the next, since sheets lie all over memory. */
static inline struct sheet *sheet_next(const struct sheet *sheet)
{
    const char *ahead = sheet->next ? (const char *)sheet->next->next : NULL;
    for (size_t offset = 0; ahead && offset < sizeof *sheet; offset += REGION_ALIGNMENT)
        __builtin_prefetch(ahead + offset);
    return sheet->next;
}

/* Returns a sheet to the stock, and yields the one after it. */
static inline struct sheet *sheet_discard(struct sheet *sheet, struct stock *stock)
{
    struct sheet *next = sheet_next(sheet);
    pool_return(&stock->pool, sheet);
    return next;
}

#endif
