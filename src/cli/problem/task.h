/* The PROBLEM of a command line, with the context to solve it in. */
#ifndef HILO_CLI_PROBLEM_TASK_H
#define HILO_CLI_PROBLEM_TASK_H

#include "cli/problem/input.h"

#include <hilo/hilo.h>

/* A command that lists the group takes at most one operand, N. */
extern const struct option_group problem_group;

/* For the description of such a command. */
#define PROBLEM_HELP                                                                               \
    "PROBLEM is N (candidates 1..N, where guessing k costs k), --costs FILE or --table STORE. "    \
    "Counts may be typed as 30000, 30_000, 3e4 or 2^20."

struct task {
    const struct arguments *arguments;
    hilo_context *context;
    hilo_solve_options options;
    const hilo_problem *problem;
    uint64_t from, to;       /* the range asked for; only a stored problem can be wider */
    hilo_solution *solution; /* a stored table, or NULL until task_solve */
    hilo_problem *created;   /* `problem`, unless that is the stored table's */
};

typedef hilo_status task_work(struct task *task, hilo_error *error);

/* Loads the task, runs `work` on it, and frees it. */
hilo_status task_run(const struct arguments *arguments, task_work *work, hilo_error *error);

/* The same, for a command whose default kernel is not `auto`. */
hilo_status task_run_with_kernel(const struct arguments *arguments, hilo_kernel otherwise,
                                 task_work *work, hilo_error *error);

/* As hilo_store_open, with advice in its messages. */
hilo_status store_open(hilo_context *context, const char *path, hilo_solution **solution,
                       hilo_error *error);

/* Makes a store the task's solution, and sets the range that the options leave of it. */
hilo_status task_open_store(struct task *task, const char *path, hilo_error *error);

/* For work that solves afresh: lets go of the task's store, if it has one, and keeps the task's
 * range of its problem. */
hilo_status task_leave_store(struct task *task, hilo_error *error);

/* Follows the library's message about a table that does not fit. */
const char *task_store_hint(const struct task *task);

/* Sets the solution, unless there is one, and warns if it is inexact. */
hilo_status task_solve(struct task *task, hilo_error *error);

/* Solves the problem with other options, for the caller to keep. It gives no warning. */
hilo_status task_solve_with(const struct task *task, const hilo_solve_options *options,
                            hilo_solution **solution, hilo_error *error);

/* Prints the warning that goes with an inexact solution; nothing for an exact one. */
void warn_if_inexact(const hilo_solution *solution);

#endif
