/* Reading a cost file: a bare list of costs, or a table with a header. The file's encoding,
 * separator and decimal mark are worked out from its contents. Whatever could be read in two ways
 * is refused, with the option that settles it. */
#ifndef HILO_CLI_COSTS_COST_FILE_H
#define HILO_CLI_COSTS_COST_FILE_H

#include "cli/costs/column.h"

#define MAX_COST_FILE_BYTES ((size_t)256 << 20)

enum role {
    ROLE_COST,
    ROLE_WEIGHT,
    ROLE_LABEL,
    ROLE_COUNT
};

/* What the user said about the file. */
struct cost_format {
    const char *columns[ROLE_COUNT]; /* header names, or NULL for the role's own */
    bool unit_costs;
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
    struct buffer lines;             /* a uint32_t for each candidate */
    size_t fields[ROLE_COUNT];       /* where each role stands in a row */
    bool on_one_line;                /* a list of several costs */
    struct quoted_text spare_column; /* the first unused column of numbers; or empty */
    bool doubtful_encoding;          /* it was read as Windows-1252, by guess */
};

/* Free the file even after a failure. The message gives the line, but not the file's name.
 * Empty numbers and repeated labels are left for the library to judge. */
hilo_status cost_file_parse(const char *bytes, size_t size, const struct cost_format *format,
                            struct cost_file *file, hilo_error *error);

/* Where the file gives something about a candidate. */
struct place_text cost_file_place(const struct cost_file *file, enum role role, size_t position);

void cost_file_free(struct cost_file *file);

#endif
