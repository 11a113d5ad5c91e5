/* T(from,j) for one j after another, each at a cost that hardly depends on j. */
#ifndef HILO_BUDGET_SERIES_H
#define HILO_BUDGET_SERIES_H

#include "problem/problem.h"

struct series;

/* The problem must pass budget_check. */
hilo_status series_create(const hilo_problem *problem, uint64_t from, struct series **series,
                          hilo_error *error);
void series_destroy(struct series *series);

/* Gives T(from,from) first. The caller stops at the problem's last candidate. */
hilo_status series_next(struct series *series, u128 *term, hilo_error *error);

#endif
