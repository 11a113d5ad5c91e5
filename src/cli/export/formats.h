/* The writers of the formats. Each writes the task's range of its solution. */
#ifndef HILO_CLI_EXPORT_FORMATS_H
#define HILO_CLI_EXPORT_FORMATS_H

#include "cli/output/output_file.h"
#include "cli/problem/task.h"

hilo_status csv_write(const struct task *task, bool guesses, const struct output_file *file,
                      hilo_error *error);
hilo_status npy_write(const struct task *task, const struct output_file *file, hilo_error *error);
hilo_status heat_map_write(const struct task *task, const struct output_file *file,
                           hilo_error *error);

#endif
