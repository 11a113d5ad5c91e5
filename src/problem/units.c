#include "problem/units.h"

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

uint32_t hilo_problem_decimals(const hilo_problem *problem)
{
    const hilo_problem_spec *spec = &problem->spec;
    return spec->cost_decimals + (spec->objective == HILO_EXPECTED ? spec->weight_decimals : 0);
}

hilo_amount hilo_problem_amount(const hilo_problem *problem, uint64_t from, uint64_t to,
                                hilo_value total)
{
    const hilo_problem_spec *spec = &problem->spec;
    hilo_amount cost = {total, 0};
    if (spec->objective == HILO_EXPECTED)
        cost = rounded_quotient(value_to_u128(total),
                                value_to_u128(hilo_problem_weight(problem, from, to)));
    cost.exponent -= (int)spec->cost_decimals;
    return cost;
}

hilo_amount round_bound_up(double units, int exponent)
{
    units *= 1 + 1e-6;
    for (; units >= 100; exponent++)
        units /= 10;
    for (; 0 < units && units < 10; exponent--)
        units *= 10;
    return (hilo_amount){{.low = (uint64_t)units + (units > 0)}, exponent};
}

/* Each term of the bound shrinks with the range, except that it divides by the range's weight. */
hilo_amount problem_error_bound(const hilo_problem *problem, uint64_t from, uint64_t to)
{
    const hilo_problem_spec *spec = &problem->spec;
    const hilo_amount bound = problem->error_bound;
    if (spec->objective == HILO_WORST || (from == spec->from && to == spec->to))
        return bound;
    const double whole = (double)problem_weight(problem, spec->from, spec->to);
    const double part = (double)value_to_u128(hilo_problem_weight(problem, from, to));
    /* If the part's weights were all rounded to 0, they count as the half unit that one lost: the
     * bound then passes the sum of its costs. */
    return round_bound_up((double)bound.digits.low * whole / MAX(part, 0.5), bound.exponent);
}
