/* Two solutions of one problem, compared cell by cell. */
#ifndef HILO_SOLUTION_COMPARISON_H
#define HILO_SOLUTION_COMPARISON_H

#include "solution/solution.h"

hilo_status solutions_compare(hilo_solution *tried, hilo_solution *exact,
                              const hilo_options *options, hilo_comparison *comparison,
                              hilo_error *error);

#endif
