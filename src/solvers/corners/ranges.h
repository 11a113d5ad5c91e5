/* Arrays of ranges, by rising value. */
#ifndef HILO_SOLVERS_CORNERS_RANGES_H
#define HILO_SOLVERS_CORNERS_RANGES_H

#include "solvers/corners/pile.h"

/* Both arrays have room for one more range than they are given. A sort may swap them. */
struct ranges {
    struct range *at, *spare;
    size_t count;
};

/* All values must lie in least..least+span-1. */
void ranges_sort(struct ranges *ranges, uint64_t least, uint64_t span);

/* Keeps those that start before `reach`, and before all others that are no dearer. */
void ranges_keep_furthest(struct ranges *ranges, size_t reach);

/* Reads a mark of the value UINT64_MAX after each input. Of equals, those of `first` come first. */
void ranges_merge(const struct range *first, const struct range *second, struct range *out,
                  size_t count);

#endif
