/* The hidden files that outputs are written to. One that a killed run has left is removed by the
 * next run on that machine which writes to the same folder. */
#ifndef HILO_CLI_OUTPUT_TEMPORARY_H
#define HILO_CLI_OUTPUT_TEMPORARY_H

#include "base/file.h"

/* Opens the temporary for `path`, locked while any descriptor of it is open; or sets errno. */
bool temporary_open(struct atomic_file *file, const char *path);

/* Of any run, on any machine. */
bool is_temporary_name(const char *name);

#endif
