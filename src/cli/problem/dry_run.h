/* What a run of `table` would need, and how long it would take. */
#ifndef HILO_CLI_PROBLEM_DRY_RUN_H
#define HILO_CLI_PROBLEM_DRY_RUN_H

#include "cli/problem/task.h"

/* `options` is NULL for a table in memory. */
hilo_status dry_run(const struct task *task, const hilo_store_options *options, hilo_error *error);

#endif
