/* A column of costs or weights. `1,234` may be one and a bit or over a thousand, so a column keeps
 * what its numbers prove about the decimal mark, and settles the open ones at the end. */
#ifndef HILO_CLI_COSTS_COLUMN_H
#define HILO_CLI_COSTS_COLUMN_H

#include "base/escape.h"
#include "cli/costs/notation.h"
#include "cli/costs/rows.h"

/* Where a cell is. Lines and columns count from 1; a line of 0 means that there is no such cell. */
struct place {
    size_t line;
    size_t column;
    size_t position; /* of its candidate */
};

struct witness {
    struct place place;
    struct quoted_text text;
};

struct column {
    const char *noun; /* "cost" or "weight" */
    bool of_costs;
    struct quoted_text name; /* in the header; empty in a bare list */
    struct notation notation;
    size_t count;
    struct buffer values;         /* of hilo_decimal; an open mark is taken as the decimal one */
    struct buffer open_values[2]; /* by mark: a uint32_t index for each value that it leaves open */
    struct witness proof[2];      /* by mark: the first number that only makes sense with it */
    struct witness open[2];       /* by mark: the first number in which it could mean either */
    struct witness padded;        /* the first open number that ends in 0, such as 1.200 */
    bool has_unmarked;            /* some number has no mark */
};

static inline hilo_decimal *column_values(const struct column *column)
{
    return (hilo_decimal *)(void *)column->values.data;
}

hilo_status column_add(struct column *column, const struct row *row, size_t field,
                       hilo_error *error);

/* A delimiter that was only inferred must not have split `1m 30s`. */
hilo_status check_whole_duration(const struct row *row, size_t field, const char *delimiter,
                                 hilo_error *error);

/* Settles the open numbers, by the column's own proofs or else by those of `other`. */
hilo_status column_settle(struct column *column, const struct column *other,
                          enum delimiter delimiter, hilo_error *error);

/* A number whose point was assumed to be decimal against the odds, or NULL: no program that prints
 * 17 so would print 1.2 as 1.200. */
const struct witness *column_doubt(const struct column *column);

struct place_text {
    char text[sizeof(struct quoted_text) + 64];
};

/* Such as "line 3, column 2 ('seconds')". */
struct place_text place_text(struct place place, const struct quoted_text *name);

void column_free(struct column *column);

#endif
