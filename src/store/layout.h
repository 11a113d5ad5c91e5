/* How a table is cut into chunks.
 *
 * Dense: chunk (r,c) is the file table/r.c, and holds a square of cells in row order. Only chunks
 * with r <= c exist. Cells below the diagonal or past the edge are -1.
 *
 * Compact: chunk i is the file corners/0.i, and holds as many steps as such a square has cells:
 * their values, and then their starts. Each number but the first is stored less the one before it.
 */
#ifndef HILO_STORE_LAYOUT_H
#define HILO_STORE_LAYOUT_H

#include "solution/corners.h"

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "stores are little-endian, and are read without conversion"
#endif

#define MAX_CHUNK_FILES ((size_t)1 << 28)

struct layout {
    size_t count;      /* candidates */
    size_t side;       /* of a chunk */
    size_t cell_bytes; /* 4 or 8 */
    bool compact;
    enum trend trend; /* this and the next only if it is compact */
    uint64_t steps;   /* 0 until they are known */
};

/* A chunk's place, in chunks. */
struct chunk_id {
    size_t row;
    size_t column;
};

struct chunk_name {
    char text[48];
};

/* The half-open interval first..end-1. */
struct span {
    size_t first;
    size_t end;
};

/* Along a side of the table. */
static inline size_t layout_chunks(const struct layout *layout)
{
    return divide_up(layout->count, layout->side);
}

static inline size_t layout_chunk_count(const struct layout *layout)
{
    if (layout->compact)
        return divide_up(layout->steps, layout->side * layout->side);
    return layout_chunks(layout) * (layout_chunks(layout) + 1) / 2;
}

static inline size_t layout_chunk_bytes(const struct layout *layout)
{
    return layout->side * layout->side * layout->cell_bytes * (layout->compact ? 2 : 1);
}

static inline const char *layout_folder(const struct layout *layout)
{
    return layout->compact ? "corners" : "table";
}

/* Numbers the chunks from 0, column by column. */
static inline size_t chunk_index(struct chunk_id id)
{
    return id.column * (id.column + 1) / 2 + id.row;
}

/* Steps to the next chunk in that order. */
static inline struct chunk_id chunk_after(struct chunk_id id)
{
    return id.row < id.column ? (struct chunk_id){id.row + 1, id.column}
                              : (struct chunk_id){0, id.column + 1};
}

/* The candidates in piece `index` of `count` candidates cut into pieces of `side`. */
static inline struct span span_of_piece(size_t count, size_t side, size_t index)
{
    return (struct span){index * side, MIN(count, (index + 1) * side)};
}

/* The pieces of `side` that some candidates touch. */
static inline struct span span_touched(struct span candidates, size_t side)
{
    return (struct span){candidates.first / side, divide_up(candidates.end, side)};
}

static inline struct span span_overlap(struct span a, struct span b)
{
    return (struct span){MAX(a.first, b.first), MIN(a.end, b.end)};
}

static inline struct span layout_span(const struct layout *layout, size_t index)
{
    return span_of_piece(layout->count, layout->side, index);
}

struct chunk_name chunk_name(struct chunk_id id);

/* That of a chunk of either layout, by its number. */
struct chunk_name layout_chunk_name(const struct layout *layout, size_t index);

/* Reads a file name such as "3.7". */
bool chunk_parse_name(const char *name, struct chunk_id *id);

/* Copies `count` cells of a chunk, from `offset` on, to 64-bit cells, and back. */
void chunk_widen(const struct layout *layout, const void *chunk, size_t offset, size_t count,
                 int64_t *cells);
void chunk_narrow(const struct layout *layout, void *chunk, size_t offset, size_t count,
                  const int64_t *cells);

#endif
