/* Watches the cells of a table that are not read as numbers, for mistakes that would otherwise
 * pass: costs under another name, a row of totals, and the newest row first. */
#ifndef HILO_CLI_COSTS_SURVEY_H
#define HILO_CLI_COSTS_SURVEY_H

#include "cli/costs/header.h"

struct survey {
    const struct header *header;
    const struct row *names; /* the header's fields */
    struct tally *tallies;   /* by field */
    struct place total;      /* of the last cell that says "total" */
    bool has_other_columns;  /* than costs and weights; if not, no row need be surveyed */
};

/* Fails for lack of memory. */
bool survey_start(struct survey *survey, const struct header *header, const struct row *names);
void survey_free(struct survey *survey);

void survey_row(struct survey *survey, const struct row *row, size_t position);

/* Refuses a table whose costs would all be 1 only by accident. Otherwise sets `spare` to the name
 * of the first unused column of numbers. */
hilo_status survey_check_costs(const struct survey *survey, bool unit_costs,
                               struct quoted_text *spare, hilo_error *error);

/* Names a column whose date is later in the first of two rows, if there is one. `row` is scratch.
 */
struct quoted_text survey_falling_dates(const struct survey *survey, struct cursor first,
                                        struct cursor last, struct row *row);

/* Needs the file's numbers to be settled. */
hilo_status survey_check_total(const struct survey *survey, const struct cost_file *file,
                               hilo_error *error);

#endif
