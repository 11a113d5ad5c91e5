/* The library's scaled integers in the user's units: decimals with no exponent and no trailing
 * zeros. */
#ifndef HILO_CLI_OUTPUT_UNITS_H
#define HILO_CLI_OUTPUT_UNITS_H

#include "base/buffer.h"
#include "base/decimal.h"

#include <hilo/search.h>

/* The decimals of a problem's T(i,j), and so of its tables and sums. */
static inline unsigned total_decimals(const hilo_problem_spec *spec)
{
    return spec->cost_decimals + (spec->objective == HILO_EXPECTED ? spec->weight_decimals : 0);
}

/* The `cost` that users see for a range whose T is `total`: T itself in the worst case, and T / S
 * to 12 significant digits, half to even, in the expected one. It is 0 if S is. */
hilo_amount range_cost(const hilo_problem *problem, uint64_t from, uint64_t to, hilo_value total);

#endif
