/* The next values of a game with a finite list of moves, from the values before them.
 * Both functions read back as far as the largest move from the start of their output. */
#ifndef HILO_COINS_EXTEND_H
#define HILO_COINS_EXTEND_H

#include "coins/game.h"

enum {
    WORD_BITS = 64
};

enum {
    GRUNDY_VECTOR_BYTES = 16, /* extend_grundy may overwrite this many after its output */
    MOST_MOVES_IN_A_BYTE = 7,
    MOST_MOVES_AS_BITS = 15
};

/* A Grundy value is at most the number of moves. With few moves a cell holds the value g as the
 * bit 2^g, so that the set of values that the moves reach is a bitwise or. */
static inline bool grundy_as_bits(const struct coin_game *game)
{
    return game->take_count <= MOST_MOVES_AS_BITS;
}

static inline unsigned grundy_cell_bytes(const struct coin_game *game)
{
    return game->take_count <= MOST_MOVES_IN_A_BYTE ? 1 : 2;
}

static inline unsigned grundy_of_cell(const struct coin_game *game, unsigned cell)
{
    return grundy_as_bits(game) ? (unsigned)__builtin_ctz(cell) : cell;
}

/* A word of cells for the positions below 0. They hold no Grundy value, so they change none. */
static inline uint64_t grundy_padding(const struct coin_game *game)
{
    return grundy_as_bits(game) ? 0 : (game->take_count + 1) * UINT64_C(0x0001000100010001);
}

/* The 64 bits that start `shift` < 64 bits into words[0]. Always reads words[1]. */
static inline uint64_t straddling_word(const uint64_t *words, unsigned shift)
{
    return words[0] >> shift | words[1] << 1 << (WORD_BITS - 1 - shift);
}

/* Fills `count` words with one bit for each position, set if it loses. */
void extend_losing(const struct coin_game *game, uint64_t *words, size_t count);

/* Fills `count` cells with one Grundy value each. */
void extend_grundy(const struct coin_game *game, void *cells, size_t count);

#endif
