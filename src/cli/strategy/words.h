/* The words for candidates, replies and prospects, which `strategy` and `play` share. */
#ifndef HILO_CLI_STRATEGY_WORDS_H
#define HILO_CLI_STRATEGY_WORDS_H

#include "base/text.h"

#include <hilo/hilo.h>
#include <stdio.h>

/* A sum of the digits of prices, in the user's units. */
static inline hilo_amount price_of(const hilo_problem *problem, u128 digits)
{
    return scaled_by(digits, hilo_problem_describe(problem)->cost_decimals);
}

const char *reply_text(const hilo_problem *problem, hilo_reply reply);

/* Prints FROM..TO, or one candidate, to standard output: labels if there are any, through one of
 * the writers of base/escape.h, and otherwise positions. */
typedef void text_writer(FILE *out, const char *text);
void print_range(const hilo_problem *problem, uint64_t from, uint64_t to, text_writer *write_text);
void print_candidate(const hilo_problem *problem, uint64_t position, text_writer *write_text);

struct outlook_text {
    char text[sizeof(struct decimal_text) + 16];
};

/* "at most 16" or "9.8 on average": for a range with that total, and with best play. */
struct outlook_text outlook_for(const hilo_problem *problem, uint64_t from, uint64_t to,
                                hilo_value total);
hilo_status outlook_of(hilo_solution *solution, uint64_t from, uint64_t to,
                       struct outlook_text *outlook, hilo_error *error);

#endif
