/* A table on its way to a file. Rows are read in strips, since a store's chunks span many. */
#ifndef HILO_CLI_EXPORT_SHEET_H
#define HILO_CLI_EXPORT_SHEET_H

#include "base/buffer.h"
#include "cli/output/output_file.h"
#include "cli/problem/task.h"

/* Its owner frees the two buffers. */
struct sheet {
    const struct task *task;
    bool guesses;
    struct output_file file;
    struct buffer out; /* what is yet to be written */
    struct buffer strip;
};

/* Adds a row to `out`. cells[c] is T(from, from + c), up to the end of the task's range. */
typedef hilo_status row_encoder(struct sheet *sheet, uint64_t from, const int64_t *cells,
                                hilo_error *error);

/* Writes what `out` holds, and then each row. Reports progress, and stops at a signal. */
hilo_status sheet_write(struct sheet *sheet, row_encoder *encode, hilo_error *error);

/* The formats. Each writes the task's range of its solution. */
hilo_status csv_write(struct sheet *sheet, hilo_error *error);
hilo_status npy_write(struct sheet *sheet, hilo_error *error);
hilo_status heat_map_write(struct sheet *sheet, hilo_error *error);

#endif
