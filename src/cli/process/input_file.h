/* A file that the user names, read whole. */
#ifndef HILO_CLI_PROCESS_INPUT_FILE_H
#define HILO_CLI_PROCESS_INPUT_FILE_H

#include "base/buffer.h"

static inline bool is_standard_input(const char *path)
{
    return strcmp(path, "-") == 0;
}

/* `kind` is what the limit applies to, such as "a cost file". No message names the path. */
hilo_status input_file_read(const char *path, const char *kind, size_t limit, struct buffer *bytes,
                            hilo_error *error);

#endif
