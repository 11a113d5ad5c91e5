/* T(from,j) for one j after another, each at a cost that hardly depends on j. */
#ifndef HILO_BUDGET_SERIES_H
#define HILO_BUDGET_SERIES_H

#include "solution/solution.h"

/* The first term is T(from,from). The caller stops at the problem's last candidate. */
hilo_status series_open(hilo_solution *solution, uint64_t from, struct terms **terms,
                        hilo_error *error);

#endif
