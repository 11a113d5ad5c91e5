/* The hidden files that outputs are written to. One that a killed run has left is removed by the
 * next run on that machine which writes to the same folder. */
#ifndef HILO_CLI_OUTPUT_TEMPORARY_H
#define HILO_CLI_OUTPUT_TEMPORARY_H

#include "base/folder.h"

/* How the temporaries of this machine begin. */
struct temporary_prefix {
    char text[HOST_NAME_MAX + 16];
};

struct temporary_prefix temporary_prefix(void);

/* Opens the temporary for `path`, locked while any descriptor of it is open; or sets errno. */
bool temporary_open(struct atomic_file *file, const char *path);

/* Of any run, on any machine. */
bool is_temporary_name(const char *name);

/* Leaves any other entry alone. */
void temporary_remove_if_abandoned(const struct entry *entry);

#endif
