/* The values of a game with a finite list of moves, computed in order on a tape of fixed size.
 * Only the latest are kept, since a value depends on nothing before the largest move.
 *
 *            history               stride
 *     |-------------------|-------------------:--------|
 *   start                                    end
 *
 * When the tape is full, its last `history` positions slide to the front. Positions below 0 hold
 * values that no move gains from, so the first positions need no rule of their own. */
#ifndef HILO_COINS_TAPE_H
#define HILO_COINS_TAPE_H

#include "base/error.h"
#include "coins/extend.h"

/* The value of a losing position on a tape of outcomes. */
enum {
    LOSES = 1
};

/* Counts of positions are multiples of 64, so that they are whole words of either kind. */
struct tape {
    const struct coin_game *game;
    enum valuation kind;
    unsigned bits; /* that a position takes */
    uint64_t *words;
    uint64_t window;  /* the largest move, rounded up */
    uint64_t history; /* at least the window */
    uint64_t stride;
    uint64_t origin; /* start + history: the first position whose whole history is kept */
    uint64_t end;    /* the first position that is not computed */
    uint64_t goal;   /* where progress is complete */
};

hilo_status tape_open(const struct coin_game *game, enum valuation kind, struct tape *tape,
                      hilo_error *error);
void tape_close(struct tape *tape);

static inline size_t tape_bytes(const struct tape *tape, uint64_t positions)
{
    return positions * tape->bits / 8;
}

/* Computes more positions: until `position` is among them, or else as many as fit. It must not
 * be computed yet. The history of the first new one is kept. */
hilo_status tape_advance(struct tape *tape, uint64_t position, hilo_error *error);

/* Brings `position` and its history onto the tape. Going back means starting again from 0. */
hilo_status tape_seek(struct tape *tape, uint64_t position, hilo_error *error);

/* As tape_seek, for a reader who moves up in small steps: it computes ahead, in growing runs. */
static inline hilo_status tape_read_on(struct tape *tape, uint64_t position, hilo_error *error)
{
    while (tape->end <= position)
        TRY(tape_advance(tape, 2 * position, error));
    return HILO_OK;
}

/* How many bits into `words` a position lies. */
static inline size_t tape_offset(const struct tape *tape, uint64_t position)
{
    return (position + tape->history - tape->origin) * tape->bits;
}

/* The 64 bits from a position on the tape. Those past its end mean nothing. */
static inline uint64_t tape_word(const struct tape *tape, uint64_t position)
{
    const size_t offset = tape_offset(tape, position);
    return straddling_word(tape->words + offset / WORD_BITS, offset % WORD_BITS);
}

static inline unsigned tape_value(const struct tape *tape, uint64_t position)
{
    const unsigned cell = (unsigned)tape_word(tape, position) & ((1U << tape->bits) - 1);
    return tape->kind == BY_GRUNDY ? grundy_of_cell(tape->game, cell) : cell;
}

#endif
