/* Which columns of tiles a rank fills, when several share one table.
 *
 *     rank 0   1  2   0  1  2      Columns are cut into *bands*, which are dealt out in turn. The
 *    +-------+--+-+ +---+--+--+    bands of one round have the same area, so the taller ones are
 *     \      |  | | |   |  |  |    narrower. All ranks then end a round together, and each band
 *       \    |  | | |   |  |  |    passes its rows on a little before the next one needs them.
 *         \  |  | | |   |  |  |
 *           \|  | | |   |  |  |    A share of all zeros is the whole table, in one band. */
#ifndef HILO_TILES_SHARE_H
#define HILO_TILES_SHARE_H

#include "base/span.h"

struct share {
    unsigned rank;
    unsigned ranks;
    size_t columns; /* of the table */
    size_t rounds;
    size_t step; /* bands start at its multiples, so that some may be empty */
};

/* What a rank owns of some first columns. */
struct holding {
    size_t columns;
    u128 tiles;
};

static inline bool share_is_whole(const struct share *share)
{
    return share->ranks == 0;
}

static inline size_t share_band_count(const struct share *share)
{
    return share->rounds * share->ranks;
}

/* Band `index` belongs to rank `index % ranks`. These two are not for the whole table. */
struct span share_band(const struct share *share, size_t index);
unsigned share_owner(const struct share *share, size_t column);

struct span share_band_around(const struct share *share, size_t column);
bool share_owns(const struct share *share, size_t column);
struct holding share_before(const struct share *share, size_t column);

/* The widest of the rank's bands that rows enter from another; 0 for the whole table. */
size_t share_widest_entered(const struct share *share);

/* The rank's column that has `ordinal` others before it; or one beyond the table. */
size_t share_column(const struct share *share, size_t ordinal);

#endif
