/* What the readers of a cost file are told about it, and what they find in it. */
#ifndef HILO_CLI_COSTS_CONTENTS_H
#define HILO_CLI_COSTS_CONTENTS_H

#include "cli/costs/column.h"

enum role {
    ROLE_COST,
    ROLE_WEIGHT,
    ROLE_LABEL,
    ROLE_COUNT
};

/* What the user said about the file. */
struct cost_format {
    const char *columns[ROLE_COUNT]; /* names or numbers, or NULL for the role's own name */
    bool unit_costs, no_header, reverse;
    bool last_cost_unpaid; /* so a list on one line may end in an empty cost */
    enum delimiter delimiter;
    enum decimal_mark mark;
    const char *encoding;
};

struct cost_file {
    size_t count;          /* of candidates; at least 1 */
    struct column costs;   /* one for each candidate */
    struct column weights; /* the same, or none at all */
    const char **labels;   /* or NULL */
    struct buffer label_text;
    struct quoted_text label_name;
    struct buffer lines;       /* a uint32_t for each candidate */
    size_t fields[ROLE_COUNT]; /* where each role stands in a row */
    bool on_one_line;          /* a list of several costs */
    bool reversed;
    struct quoted_text spare_column; /* the first unused column of numbers; or empty */
    struct quoted_text
        falling_dates;      /* a column in which the last candidate is older than the first */
    bool doubtful_encoding; /* it was read as Windows-1252, by guess */
};

/* Where the file gives something about a candidate. */
static inline struct place_text cost_file_place(const struct cost_file *file, enum role role,
                                                size_t position)
{
    const struct quoted_text *names[] = {&file->costs.name, &file->weights.name, &file->label_name};
    const uint32_t *lines = (const void *)file->lines.data;
    const size_t nth = file->reversed ? file->count + 1 - position : position;
    const size_t column = file->on_one_line ? nth : file->fields[role] + 1;
    return place_text((struct place){lines[nth - 1], column, position}, names[role]);
}

#endif
