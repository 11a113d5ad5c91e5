/* One move of the search game under each of the rules: the reply, its price and what it leaves.
 * And the words for them, which `strategy` and `play` share. */
#ifndef HILO_CLI_STRATEGY_MOVES_H
#define HILO_CLI_STRATEGY_MOVES_H

#include "cli/output/units.h"

#include <hilo/search.h>
#include <stdio.h>

/* Under bisect, "lower" includes the guess, and nothing is "correct". */
enum reply {
    REPLY_LOWER,
    REPLY_HIGHER,
    REPLY_CORRECT
};

/* Empty if from > to. */
struct range {
    uint64_t from, to;
};

enum reply reply_to(const hilo_problem *problem, uint64_t guess, uint64_t hidden);
const char *reply_text(const hilo_problem *problem, enum reply reply);

/* In the problem's units. */
u128 reply_price(const hilo_problem *problem, uint64_t guess, enum reply reply);

/* What a reply of lower or higher leaves. */
struct range range_after(const hilo_problem *problem, struct range range, uint64_t guess,
                         enum reply reply);
bool needs_guess(const hilo_problem *problem, struct range range);

/* An amount paid, in the user's units. */
static inline hilo_amount amount_of(const hilo_problem *problem, u128 units)
{
    return scaled_by(units, hilo_problem_describe(problem)->cost_decimals);
}

/* These print to standard output: labels if there are any, through one of the writers of
 * costs/escape.h, and otherwise positions. */
typedef void text_writer(FILE *out, const char *text);
void print_candidate(const hilo_problem *problem, uint64_t position, text_writer *write_text);
void print_range(const hilo_problem *problem, struct range range, text_writer *write_text);

struct outlook_text {
    char text[sizeof(struct decimal_text) + 16];
};

/* What best play on a range costs: "at most 16" or "9.8 on average". */
hilo_status outlook_of(hilo_solution *solution, struct range range, struct outlook_text *outlook,
                       hilo_error *error);

#endif
