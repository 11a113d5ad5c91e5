/* The marks of all answers, added up and printed. */
#ifndef HILO_CLI_GRADE_VERDICT_H
#define HILO_CLI_GRADE_VERDICT_H

#include "cli/grade/suspects.h"

enum {
    SHOWN_FAILURES = 5
};

struct failure {
    uint64_t id, size;
    uint32_t line;
    const char *field;
    struct buffer given; /* these three end with NUL; the last two are JSON */
    struct buffer right, problem;
};

/* Starts as zeros. */
struct verdict {
    unsigned graded; /* the set of fields */
    uint64_t right, wrong, missing, rejected;
    uint64_t least_missing;
    struct failure smallest[SHOWN_FAILURES]; /* in order; as many as are wrong */
    struct suspects suspects;
};

void verdict_add_missing(struct verdict *verdict, uint64_t id);
hilo_status verdict_add_wrong(struct verdict *verdict, const struct attempt *attempt, uint32_t line,
                              enum field fault, hilo_error *error);
hilo_status verdict_print(const struct verdict *verdict, bool as_json, hilo_error *error);
void verdict_free(struct verdict *verdict);

#endif
