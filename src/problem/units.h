/* From a problem's integers back to the user's units, and how far off they may be. */
#ifndef HILO_PROBLEM_UNITS_H
#define HILO_PROBLEM_UNITS_H

#include "problem/problem.h"

/* units * 10^exponent, rounded up to two digits with a margin far above the error of doubles. */
hilo_amount round_bound_up(double units, int exponent);

/* The problem's error bound, widened to hold for a part of its range. */
hilo_amount problem_error_bound(const hilo_problem *problem, uint64_t from, uint64_t to);

#endif
