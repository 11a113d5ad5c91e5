/* What hilo-mpi shares with `hilo table`. */
#ifndef HILO_CLI_COMMANDS_TABLE_H
#define HILO_CLI_COMMANDS_TABLE_H

#include "cli/problem/dry_run.h"

#define TABLE_USAGE "PROBLEM [-o PATH] [--dry-run] [OPTIONS]"

extern const struct option_group *const table_groups[];

/* `addendum` may be NULL. */
hilo_status table_fill(struct task *task, const struct addendum *addendum, hilo_error *error);

#endif
