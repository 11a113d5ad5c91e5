/* A line that a person types on standard input. */
#ifndef HILO_CLI_PROCESS_TYPED_LINE_H
#define HILO_CLI_PROCESS_TYPED_LINE_H

#include <hilo/core.h>

enum {
    LONGEST_LINE = 4096
};

struct line {
    char text[LONGEST_LINE + 1];
    size_t length;
    bool garbled; /* too long, or with a NUL in it */
    bool missing; /* the input has ended */
};

hilo_status line_read(struct line *line, hilo_error *error);

/* Without the blanks around it, or a byte-order mark. */
const char *line_trimmed(struct line *line);

#endif
