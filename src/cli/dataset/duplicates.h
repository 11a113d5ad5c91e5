/* Counts the records whose problem repeats another's, by a 64-bit hash of the problem's text. */
#ifndef HILO_CLI_DATASET_DUPLICATES_H
#define HILO_CLI_DATASET_DUPLICATES_H

#include "base/buffer.h"

/* Starts as zeros. */
struct duplicates {
    struct buffer hashes; /* an array of uint64_t, for the owner to free */
};

/* Ignores a line that is no record, and all records beyond a limit that bounds the memory. */
void duplicates_add(struct duplicates *duplicates, const char *line, size_t length);

/* Prints a warning if there are any. */
void duplicates_warn(struct duplicates *duplicates);

#endif
