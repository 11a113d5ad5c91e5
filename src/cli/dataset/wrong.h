/* Plausible methods for the search game that are not exact. */
#ifndef HILO_CLI_DATASET_WRONG_H
#define HILO_CLI_DATASET_WRONG_H

#include "cli/dataset/recipe.h"

/* What the method takes for T(1,n). The problem is a dataset's, so it starts at 1. */
hilo_status wrong_total(enum wrong_method method, hilo_context *context,
                        const hilo_problem *problem, hilo_value *total, hilo_error *error);

/* The same for one of the library's kernels, right or wrong. */
hilo_status kernel_total(hilo_kernel kernel, hilo_context *context, const hilo_problem *problem,
                         hilo_value *total, hilo_error *error);

#endif
