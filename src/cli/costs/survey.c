#include "cli/costs/survey.h"

#include "base/error.h"
#include "base/integer.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <strings.h>

/* The cells of an unused column. */
struct tally {
    size_t filled;
    size_t amounts;
};

static bool is_read_as_numbers(const struct header *header, size_t field)
{
    return field == header->columns[ROLE_COST] || field == header->columns[ROLE_WEIGHT];
}

bool survey_start(struct survey *survey, const struct header *header, const struct row *names)
{
    *survey = (struct survey){.header = header, .names = names};
    for (size_t field = 0; field < header->shape.named; field++)
        survey->has_other_columns |= !is_read_as_numbers(header, field);
    survey->tallies = calloc(header->shape.fields, sizeof *survey->tallies);
    return survey->tallies != NULL;
}

void survey_free(struct survey *survey)
{
    free(survey->tallies);
}

static const char *const total_words[] = {"total", "totals", "total:", "grand total", "sum", NULL};
static const char *const gap_words[] = {"-",   "--",   "?",    "n/a", "#n/a",    "na",
                                        "nan", "none", "null", "tbd", "unknown", NULL};

static bool is_one_of(const char *text, const char *const *words)
{
    const int initial = tolower((unsigned char)*text);
    while (*words && (initial != **words || strcasecmp(text, *words) != 0))
        words++;
    return *words != NULL;
}

void survey_row(struct survey *survey, const struct row *row, size_t position)
{
    const size_t *columns = survey->header->columns;
    const bool complete = columns[ROLE_COST] != NO_COLUMN && columns[ROLE_WEIGHT] != NO_COLUMN;
    for (size_t field = 0; field < survey->header->shape.named; field++) {
        const char *text = row_field(row, field);
        if (is_read_as_numbers(survey->header, field) || *text == '\0')
            continue;
        if (is_one_of(text, total_words))
            survey->total = (struct place){row->start.line, field + 1, position};
        if (!complete && field != columns[ROLE_LABEL] && !is_one_of(text, gap_words)) {
            survey->tallies[field].filled++;
            survey->tallies[field].amounts += resembles_amount(text);
        }
    }
}

/* Half is enough, since real columns have notes in them; one is not, since a hash can be 12345. */
static size_t find_spare_column(const struct survey *survey)
{
    size_t unnamed = NO_COLUMN; /* most often a row number, so any other goes first */
    for (size_t field = 0; field < survey->header->shape.named; field++) {
        const struct tally tally = survey->tallies[field];
        const char *name = row_field(survey->names, field);
        const bool set_aside = strcasecmp(name, "cost") == 0;
        if (tally.amounts == 0 || 2 * tally.amounts < tally.filled || set_aside)
            continue;
        if (*name)
            return field;
        unnamed = MIN(unnamed, field);
    }
    return unnamed;
}

hilo_status survey_check_costs(const struct survey *survey, bool unit_costs,
                               struct quoted_text *spare, hilo_error *error)
{
    const struct header *header = survey->header;
    const size_t field = find_spare_column(survey);
    if (field != NO_COLUMN && *row_field(survey->names, field))
        *spare = quoted(row_field(survey->names, field));
    if (unit_costs || header->columns[ROLE_COST] != NO_COLUMN)
        return HILO_OK;
    if (field != NO_COLUMN) {
        const struct place place = {.line = header->start.line, .column = field + 1};
        return FAIL(error, HILO_INVALID,
                    "%s: no column is named 'cost', but this one holds numbers; give %s%s to use "
                    "it, or --unit-costs if every guess costs 1",
                    place_text(place, spare).text, *spare->text ? "--cost-column " : "it that name",
                    spare->text);
    }
    if (header->columns[ROLE_WEIGHT] == NO_COLUMN)
        return FAIL(error, HILO_INVALID,
                    "line %zu: the header %s names neither 'cost' nor 'weight'; name a column with "
                    "--cost-column or --weight-column, or give --unit-costs if every guess costs 1",
                    header->start.line, quoted_line(header->start).text);
    return HILO_OK;
}

static double approximate(hilo_decimal number)
{
    return (double)number.digits * pow(10, number.exponent);
}

/* A spreadsheet adds up the numbers before it rounds them for show, hence the tolerance. */
static bool sums_those_above(const struct column *column, size_t position)
{
    if (position < 3 || column->count == 0)
        return false;
    double sum = 0;
    for (size_t i = 0; i + 1 < position; i++)
        sum += approximate(column_values(column)[i]);
    return fabs(approximate(column_values(column)[position - 1]) - sum) < sum / 100;
}

hilo_status survey_check_total(const struct survey *survey, const struct cost_file *file,
                               hilo_error *error)
{
    const struct place total = survey->total;
    if (!sums_those_above(&file->costs, total.position) &&
        !sums_those_above(&file->weights, total.position))
        return HILO_OK;
    const struct quoted_text name = quoted(row_field(survey->names, total.column - 1));
    return FAIL(error, HILO_INVALID,
                "%s: this row is the total of those above it; delete it, or rename it if it is a "
                "candidate",
                place_text(total, &name).text);
}
