/* Finding a table's header below any title, and the delimiter with it. */
#ifndef HILO_CLI_COSTS_HEADER_H
#define HILO_CLI_COSTS_HEADER_H

#include "cli/costs/contents.h"

#define NO_COLUMN SIZE_MAX

struct header {
    struct cursor start;
    struct cursor body;
    struct shape shape;
    size_t columns[ROLE_COUNT]; /* the first field with each role's name, or NO_COLUMN */
    unsigned score;             /* how many roles have one */
    size_t fitting; /* rows right below it that have its shape; 0 until they are counted */
};

/* "cost", "weight" and "label". */
extern const char *const role_names[ROLE_COUNT];

/* Whether a header's field is the name of the role's column, in any case. */
bool names_role(const char *field, const struct cost_format *format, enum role role);

/* Returns false if there is no header that names a role. `row` is scratch. */
bool header_find(struct cursor text, const struct cost_format *format, struct row *row,
                 struct header *header);

/* Whether the row has the header's shape, and a number for its cost or its weight. */
bool header_matches_row(const struct header *header, const struct row *row);

#endif
