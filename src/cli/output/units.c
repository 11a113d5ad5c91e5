#include "cli/output/units.h"

#include "base/text.h"

/* The numbers of 12 digits. */
#define LEAST_QUOTIENT UINT64_C(100000000000)
#define QUOTIENT_LIMIT (10 * LEAST_QUOTIENT)

/* Long division. The divisor is a sum of at most 2^32 64-bit weights, so nothing overflows. */
static hilo_amount rounded_quotient(u128 dividend, u128 divisor)
{
    int exponent = 0;
    if (dividend == 0 || divisor == 0)
        return (hilo_amount){0};
    for (; dividend / divisor >= QUOTIENT_LIMIT; exponent++)
        divisor *= 10;
    u128 digits = dividend / divisor;
    u128 rest = dividend % divisor;
    for (; rest != 0 && digits < LEAST_QUOTIENT; exponent--) {
        digits = digits * 10 + rest * 10 / divisor;
        rest = rest * 10 % divisor;
    }
    if (2 * rest > divisor || (2 * rest == divisor && digits % 2 == 1))
        digits++;
    return (hilo_amount){value_from_u128(digits), exponent};
}

hilo_amount range_cost(const hilo_problem *problem, uint64_t from, uint64_t to, hilo_value total)
{
    const hilo_problem_spec *spec = hilo_problem_describe(problem);
    hilo_amount cost = {total, 0};
    if (spec->objective == HILO_EXPECTED)
        cost = rounded_quotient(value_to_u128(total),
                                value_to_u128(hilo_problem_weight(problem, from, to)));
    cost.exponent -= (int)spec->cost_decimals;
    return cost;
}
