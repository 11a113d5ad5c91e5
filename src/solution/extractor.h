/* Copies the costs or the first guesses of an area of a table into a larger array. */
#ifndef HILO_SOLUTION_EXTRACTOR_H
#define HILO_SOLUTION_EXTRACTOR_H

#include "solution/guess_map.h"

/* Serves one thread and one solution, which must have `copy`. Starts as zeros. */
struct extractor {
    int64_t *square;
    struct guess_finder *finder;
};

struct target {
    void *cells;       /* the area's first */
    size_t cell_bytes; /* 4 or 8 */
    size_t stride;     /* the cells from one row to the next */
};

/* The most that it allocates. */
size_t extractor_bytes(void);
void extractor_free(struct extractor *extractor);

hilo_status extractor_copy(struct extractor *self, hilo_solution *solution, struct area area,
                           bool guesses, struct target target, hilo_error *error);

#endif
