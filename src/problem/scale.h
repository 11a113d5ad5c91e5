/* From the user's decimals to a problem of integers. */
#ifndef HILO_PROBLEM_SCALE_H
#define HILO_PROBLEM_SCALE_H

#include <hilo/input.h>

/* The problem of from..to, a range of an input that has been checked. Only the numbers that can
 * affect the answer decide the scale: not those outside the range, nor a cost that is never paid,
 * nor the weights in the worst case. If any was rounded, the problem's error_bound is set, and
 * holds for the printed cost of any strategy over the whole range. */
hilo_status scale_problem(const hilo_input *source, uint64_t from, uint64_t to,
                          hilo_problem **problem, hilo_error *error);

#endif
