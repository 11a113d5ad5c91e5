/* Zarr's standard filters, on cells of 4 or 8 bytes. `delta` keeps each number less the one before
 * it, and wraps. `shuffle` puts all their lowest bytes first, then all the next, and so on. */
#ifndef HILO_STORE_FILTERS_H
#define HILO_STORE_FILTERS_H

#include <stddef.h>

/* delta, delta and shuffle. A table's rows are nearly straight, so most of the result is 0. */
void filters_apply(const void *cells, size_t count, size_t cell_bytes, void *filtered);
void filters_restore(const void *filtered, size_t count, size_t cell_bytes, void *cells);

/* Undoes one delta over `count` values and then as many starts, and pairs them into steps. */
void filters_restore_steps(const void *filtered, size_t count, size_t cell_bytes, void *cells);

#endif
