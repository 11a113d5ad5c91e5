/* A worst case that is too large for the wavefront. Its corners go to a store in the temporary
 * folder, where they need not fit in memory and can be proved. */
#ifndef HILO_CLI_DATASET_LARGE_H
#define HILO_CLI_DATASET_LARGE_H

#include <hilo/hilo.h>
#include <limits.h>

/* Starts as zeros. */
struct scratch_store {
    char folder[PATH_MAX];
    int lock; /* tells other runs that the folder is in use */
};

hilo_status scratch_store_fill(struct scratch_store *scratch, hilo_context *context,
                               const hilo_problem *problem, hilo_solution **solution,
                               hilo_error *error);

/* Proves every cell, and then the optimal first guesses of the whole range, with no code of the
 * kernel. Fails with HILO_DAMAGED. */
hilo_status scratch_store_prove(hilo_context *context, hilo_solution *solution, hilo_error *error);

/* After its solution is destroyed. */
void scratch_store_remove(const struct scratch_store *scratch);

#endif
