/* Which commit to test next.
 *
 * The suspects are laid along one line of parents from the bad commit. Each commit on it that can
 * be tested ends a *group*: itself, and all that it brings and no earlier one does. Finding the
 * culprit's group is the library's game under `bisect`. Then the line runs through that group. */
#ifndef HILO_CLI_BISECT_PLAN_H
#define HILO_CLI_BISECT_PLAN_H

#include "cli/bisect/history.h"

#include <hilo/hilo.h>

struct goal {
    hilo_objective objective;
    double if_bad, if_good; /* what a test costs on top, by its verdict */
};

struct next_test {
    const struct commit *commit; /* NULL if there is none to test */
    double time; /* of the whole search from here; the part within groups is an estimate */
};

hilo_status plan_next_test(const struct history *history, struct goal goal, hilo_context *context,
                           struct next_test *next, hilo_error *error);

#endif
