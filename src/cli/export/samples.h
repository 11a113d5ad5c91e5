/* The cells that a heat map shows. Each pixel has the one under its centre, so a small table is
 * magnified, and a large one costs no more to draw than its samples cost to read. */
#ifndef HILO_CLI_EXPORT_SAMPLES_H
#define HILO_CLI_EXPORT_SAMPLES_H

#include "cli/export/sheet.h"

enum {
    MAP = 768 /* pixels along a side */
};

/* Costs or guesses, by row and column; -1 where there is no range. */
struct samples {
    int64_t values[MAP][MAP];
};

hilo_status samples_take(const struct sheet *sheet, struct samples *samples, hilo_error *error);

#endif
