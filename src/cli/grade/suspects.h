/* Which of the known wrong methods gives the same costs as a solver, on a sample of its answers. */
#ifndef HILO_CLI_GRADE_SUSPECTS_H
#define HILO_CLI_GRADE_SUSPECTS_H

#include "cli/grade/marks.h"

/* Starts as zeros. Each pair is for the answers whose cost is right, and then for the others. */
struct suspect {
    bool cleared;
    uint64_t tried[2];
    uint64_t work[2];
};

struct suspects {
    struct suspect of[WRONG_COUNT];
};

hilo_status suspects_try(struct suspects *suspects, const struct attempt *attempt,
                         hilo_context *context, hilo_error *error);

/* It gave at least one wrong cost, and no other cost than the solver's. */
static inline bool suspect_matches(const struct suspect *suspect)
{
    return !suspect->cleared && suspect->tried[true] > 0;
}

#endif
