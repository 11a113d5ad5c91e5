/* A table row by row. Rows are read in strips, since a store's chunks span many of them. */
#ifndef HILO_CLI_EXPORT_STRIPS_H
#define HILO_CLI_EXPORT_STRIPS_H

#include "base/buffer.h"
#include "cli/output/output_file.h"
#include "cli/problem/task.h"

/* cells[c] is T(from, from + c), up to the end of the task's range. */
typedef hilo_status row_encoder(const struct task *task, uint64_t from, const int64_t *cells,
                                struct buffer *out, hilo_error *error);

/* Writes `header`, which it frees, and then each row. Reports progress, and stops at a signal. */
hilo_status write_rows(const struct task *task, struct buffer header, row_encoder *encode,
                       const struct output_file *file, hilo_error *error);

#endif
