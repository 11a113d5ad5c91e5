/* Summaries for people: a name and a value on each line, with the values aligned. */
#ifndef HILO_CLI_OUTPUT_ROWS_H
#define HILO_CLI_OUTPUT_ROWS_H

#include "base/buffer.h"

/* Starts a line, for the caller to finish. */
static inline void row_start(struct buffer *out, const char *name)
{
    buffer_format(out, "%-14s ", name);
}

/* A whole line; the value is a format and its arguments. */
#define ADD_ROW(out, name, ...)                                                                    \
    (row_start(out, name), buffer_format(out, __VA_ARGS__), buffer_add_char(out, '\n'))

#endif
