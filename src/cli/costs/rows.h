/* Splitting text into rows of fields with libcsv, one row at a time and with its line number. */
#ifndef HILO_CLI_COSTS_ROWS_H
#define HILO_CLI_COSTS_ROWS_H

#include "base/buffer.h"
#include "base/escape.h"
#include "cli/costs/scan.h"

#include <csv.h>

enum {
    MAX_CANDIDATES = 10000000,
    MAX_ROW_BYTES = 1 << 20 /* of a header, or of a row that spans lines */
};

enum delimiter {
    DELIMITER_UNKNOWN = 0,
    DELIMITER_TAB,
    DELIMITER_SEMICOLON,
    DELIMITER_COMMA,
    DELIMITER_BAR,
    DELIMITER_GAP,   /* a run of blanks, other than one space */
    DELIMITER_BLANK, /* any run of blanks */
    DELIMITER_NONE   /* the row is one field */
};

/* The start of a line, in text that ends with NUL. */
struct cursor {
    const char *at;
    size_t line;
};

/* What a data row looks like. A bare list has no fields. */
struct shape {
    enum delimiter delimiter;
    size_t fields; /* of the header */
    size_t named;  /* the same, without empty ones at its end */
    bool labelled; /* one of them is the label, which may be any text */
};

static const struct shape whole_lines = {.delimiter = DELIMITER_NONE};

/* One row, and the memory that the next one reuses. */
struct row {
    struct cursor start;
    size_t count;  /* of fields */
    size_t filled; /* the same, without empty ones at the end */
    bool ended;
    bool out_of_memory; /* at any time; every read fails from then on */
    struct buffer text;
    struct buffer offsets; /* in the text, a uint32_t for each field */
    struct csv_parser parser;
};

enum row_outcome {
    ROW_READ,
    ROW_NONE_LEFT,
    ROW_BROKEN
};

static inline size_t line_length(struct cursor cursor)
{
    return strcspn(cursor.at, "\r\n");
}

static inline bool line_has(struct cursor line, char character)
{
    return memchr(line.at, character, line_length(line)) != NULL;
}

struct cursor next_line(struct cursor cursor);
struct quoted_text quoted_line(struct cursor cursor);

/* Moves past lines with only blanks and separators. Returns false at the end of the text. */
bool skip_blank_lines(struct cursor *cursor);

/* Whether the first character that is not blank is `#`. */
bool starts_with_hash(struct cursor cursor);

void row_init(struct row *row);
void row_free(struct row *row);

/* Reads the row at `cursor` and moves past it. If the row is broken, it moves by one line. */
bool row_read(struct row *row, struct cursor *cursor, enum delimiter delimiter);

/* Reads the row again, with the blanks around its fields. */
void row_read_untrimmed(struct row *row, enum delimiter delimiter);

/* As row_read, for the next row that is neither blank nor a comment. */
enum row_outcome row_read_data(struct row *row, struct cursor *cursor, const struct shape *shape);

/* Says why a row was broken. */
hilo_status row_refuse(const struct row *row, hilo_error *error);

/* Without its quotes or the blanks around them. Past the row's end, fields are empty. */
static inline const char *row_field(const struct row *row, size_t index)
{
    const uint32_t *offsets = (const void *)row->offsets.data;
    return index < row->count ? row->text.data + offsets[index] : "";
}

/* Whether it has the header's fields, apart from empty ones at the end. */
static inline bool row_fits(const struct row *row, struct shape shape)
{
    return row->count >= shape.named && row->filled <= shape.fields;
}

#endif
