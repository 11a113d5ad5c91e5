/* What a guess comes to, if play is best after it. */
#ifndef HILO_CLI_STRATEGY_CHOICE_H
#define HILO_CLI_STRATEGY_CHOICE_H

#include "base/integer.h"

#include <hilo/hilo.h>

#define UNTESTABLE U128_MAX

struct side {
    uint64_t from, to; /* may be empty */
    hilo_value total;
};

struct choice {
    uint64_t guess;
    struct side sides[2]; /* by hilo_reply */
    u128 total;           /* in the units of T; UNTESTABLE for a skipped candidate */
};

hilo_status choice_weigh(hilo_solution *solution, uint64_t from, uint64_t to, uint64_t guess,
                         struct choice *choice, hilo_error *error);

#endif
