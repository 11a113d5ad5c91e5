/* A small table for people: cells of ASCII text, row after row, aligned to the right. */
#ifndef HILO_CLI_OUTPUT_GRID_H
#define HILO_CLI_OUTPUT_GRID_H

#include "base/buffer.h"

enum {
    MAX_GRID_COLUMNS = 32
};

/* Starts zeroed, but for `columns`. */
struct grid {
    size_t columns;
    size_t count;
    size_t widths[MAX_GRID_COLUMNS];
    struct buffer cells; /* each ends with NUL */
    size_t printed;      /* bytes of them */
};

void grid_add(struct grid *grid, const char *text);

/* Of a row, with `gap` spaces between its cells. */
size_t grid_width(const struct grid *grid, size_t gap);

/* Prints the next row to standard output, and leaves its line open. */
void grid_print_row(struct grid *grid, size_t gap);

/* Frees the cells, and fails if there had been no memory for one. */
hilo_status grid_finish(struct grid *grid, hilo_error *error);

#endif
