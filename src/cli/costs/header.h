/* The two layouts of a cost file: a table, whose header tells its delimiter, and a bare list. */
#ifndef HILO_CLI_COSTS_HEADER_H
#define HILO_CLI_COSTS_HEADER_H

#include "base/error.h"
#include "cli/costs/contents.h"

#define NO_COLUMN SIZE_MAX

struct header {
    struct cursor start;
    struct cursor body;
    struct shape shape;
    size_t columns[ROLE_COUNT]; /* the first field with each role's name or number, or NO_COLUMN */
    bool is_data;               /* a column that goes by its number has a number here */
    unsigned score;             /* how many roles have one */
    size_t fitting;       /* rows right below it that have its shape; 0 until they are counted */
    enum delimiter rival; /* with no header: one that reads the rows as well as the comma does */
    const char *limit;    /* for a refusal to add, if a limit ended the search for a header */
};

/* "cost", "weight" and "label". */
extern const char *const role_names[ROLE_COUNT];

/* Whether a header's field is the name of the role's column, in any case. */
bool names_role(const char *field, const struct cost_format *format, enum role role);

/* Returns false if there is no header that names a role. Under --no-header, it is one that ends
 * where it starts. `row` is scratch. */
bool header_find(struct cursor text, const struct cost_format *format, struct row *row,
                 struct header *header);

/* Whether the row has the header's shape, and a number for its cost or its weight. */
bool header_matches_row(const struct header *header, const struct row *row);

/* Each fills the file's columns and its count, and settles their numbers. */
hilo_status read_table(struct cursor text, const struct header *header,
                       const struct cost_format *format, struct row *row, struct cost_file *file,
                       hilo_error *error);
hilo_status read_list(struct cursor text, const struct cost_format *format, struct row *row,
                      struct cost_file *file, hilo_error *error);

static inline hilo_status count_candidate(struct cost_file *file, size_t line, hilo_error *error)
{
    if (++file->count > MAX_CANDIDATES)
        return FAIL(error, HILO_INVALID, "line %zu: a cost file can list at most %d candidates",
                    line, MAX_CANDIDATES);
    buffer_add(&file->lines, (const char *)&(uint32_t){(uint32_t)line}, sizeof(uint32_t));
    return file->lines.failed ? FAIL_ALLOCATION(error) : HILO_OK;
}

#endif
