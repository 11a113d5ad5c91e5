/* How a table is cut into chunks.
 *
 * Squares: chunk (r,c) is the file table/r.c, and holds a square of cells in row order. Only chunks
 * with r <= c exist. Cells below the diagonal or past the edge are -1. First guesses are cut alike.
 *
 * Corners: chunk i is the file corners/0.i, and holds as many steps as such a square has cells:
 * their values, and then their starts. Each number but the first is stored less the one before it.
 */
#ifndef HILO_STORE_LAYOUT_H
#define HILO_STORE_LAYOUT_H

#include "base/span.h"
#include "solution/corners.h"

#include <hilo/store.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "stores are little-endian, and are read without conversion"
#endif

#define MAX_CHUNK_FILES ((size_t)1 << 28)

enum chunk_form {
    FORM_PLAIN,    /* squares */
    FORM_FILTERED, /* squares, behind the filters of filters.h */
    FORM_CORNERS
};

struct layout {
    size_t count;      /* candidates */
    size_t side;       /* of a chunk */
    size_t cell_bytes; /* 4 or 8 */
    enum chunk_form form;
    bool of_guesses;  /* and not of costs */
    enum trend trend; /* this and the next only for corners */
    uint64_t steps;   /* 0 until they are known */
};

/* A chunk's place, in chunks. */
struct chunk_id {
    size_t row;
    size_t column;
};

struct chunk_name {
    char text[56];
};

static inline enum chunk_form form_for(hilo_layout layout, hilo_objective objective)
{
    return layout == HILO_LAYOUT_DENSE ? FORM_PLAIN
           : objective == HILO_WORST   ? FORM_CORNERS
                                       : FORM_FILTERED;
}

/* As users name it. */
static inline hilo_layout layout_kind(const struct layout *layout)
{
    return layout->form == FORM_PLAIN ? HILO_LAYOUT_DENSE : HILO_LAYOUT_COMPACT;
}

/* Along a side of the table. */
static inline size_t layout_chunks(const struct layout *layout)
{
    return divide_up(layout->count, layout->side);
}

static inline size_t layout_chunk_count(const struct layout *layout)
{
    if (layout->form == FORM_CORNERS)
        return divide_up(layout->steps, layout->side * layout->side);
    return layout_chunks(layout) * (layout_chunks(layout) + 1) / 2;
}

static inline size_t layout_chunk_bytes(const struct layout *layout)
{
    return layout->side * layout->side * layout->cell_bytes *
           (layout->form == FORM_CORNERS ? 2 : 1);
}

static inline const char *layout_folder(const struct layout *layout)
{
    return layout->of_guesses ? "guesses" : layout->form == FORM_CORNERS ? "corners" : "table";
}

/* Numbers the chunks from 0, column by column. */
static inline size_t chunk_index(struct chunk_id id)
{
    return id.column * (id.column + 1) / 2 + id.row;
}

struct chunk_id chunk_at(size_t index);

static inline struct span layout_span(const struct layout *layout, size_t index)
{
    return span_of_piece(layout->count, layout->side, index);
}

struct chunk_name layout_chunk_name(const struct layout *layout, size_t index);

/* Reads a file name such as "3.7". */
bool chunk_parse_name(const char *name, struct chunk_id *id);

/* Copies `count` cells of a chunk, from `offset` on, to 64-bit cells. */
void chunk_widen(const struct layout *layout, const void *chunk, size_t offset, size_t count,
                 int64_t *cells);

#endif
