/* The table of solvers: choosing one for a job, planning its run, and running it. */
#ifndef HILO_SOLVERS_SOLVERS_H
#define HILO_SOLVERS_SOLVERS_H

#include "solvers/solver.h"

/* Checks the kernel that the options name, or picks one, and starts the job's summary. A kernel
 * that it picks for a table may give way to a faster one, once the job has its threads and memory.
 */
hilo_status solvers_choose(struct job *job, const hilo_solve_options *options, hilo_error *error);

/* That of a job for which one was chosen. */
const struct solver *solver_of(const struct job *job);

/* Completes the summary even if the run does not fit. */
hilo_status solvers_plan(struct job *job, hilo_error *error);

hilo_status solvers_run(struct job *job, hilo_solution **solution, hilo_error *error);

#endif
