/* Whether one answer is right. */
#ifndef HILO_CLI_GRADE_MARKS_H
#define HILO_CLI_GRADE_MARKS_H

#include "cli/dataset/reader.h"
#include "cli/grade/answers.h"

struct attempt {
    const struct recipe *recipe;
    const struct read_record *record;
    const char *given[FIELDS]; /* as submission_field */
};

/* The set of those that a recipe's answers have. */
unsigned fields_of(const struct recipe *recipe);

/* Sets `fault` to the first field that is wrong, or to FIELDS. */
hilo_status attempt_mark(const struct attempt *attempt, hilo_context *context, enum field *fault,
                         hilo_error *error);

/* The record's cost, times its weight if it is an expected one. */
uint64_t attempt_right_total(const struct attempt *attempt);

/* Whether the cost and the total, where they are given, would be right for that total. */
bool attempt_agrees(const struct attempt *attempt, uint64_t total);

#endif
