/* Lengths of time, as tools print them. */
#ifndef HILO_BASE_DURATION_H
#define HILO_BASE_DURATION_H

#include <hilo/input.h>

/* Reads `1h2m3.5s`, `1m 30s`, `250ms`, `3:25`, `1-01:24:56` or `1 day, 2:03:04` as seconds,
 * exactly. `mark` starts the decimals, of which there may be nine. A bare number is no duration. */
bool duration_parse(const char *text, char mark, hilo_decimal *seconds);

#endif
