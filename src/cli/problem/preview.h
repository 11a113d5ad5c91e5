/* A small table, shown whole to the person at a terminal. */
#ifndef HILO_CLI_PROBLEM_PREVIEW_H
#define HILO_CLI_PROBLEM_PREVIEW_H

#include "cli/problem/task.h"

/* Prints nothing unless standard output is a terminal, and the solved task fits its width. */
hilo_status preview_print(const struct task *task, hilo_error *error);

#endif
