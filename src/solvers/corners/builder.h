/* Writes lists of steps into pages, from many threads. */
#ifndef HILO_SOLVERS_CORNERS_BUILDER_H
#define HILO_SOLVERS_CORNERS_BUILDER_H

#include "base/error.h"
#include "machine/loop.h"
#include "machine/region.h"
#include "solution/steps.h"
#include "solvers/corners/pile.h"

struct builder {
    struct step_lists lists;
    atomic_size_t finished; /* lists */
    struct pool pool;
    size_t first_page, end_page; /* in memory */
};

/* `format` has the sizes of a cell and a page. No list may have over `longest` steps. */
hilo_status builder_init(struct builder *builder, struct region *region, unsigned threads,
                         struct step_lists format, size_t lists, size_t longest, hilo_error *error);

static inline uint64_t builder_steps(const struct builder *builder)
{
    return builder->lists.offsets[builder->finished];
}

/* Provides the pages for all steps before `end`. */
hilo_status builder_reserve(struct builder *builder, uint64_t end, hilo_error *error);

/* The steps before `first` will not be read again. */
void builder_release(struct builder *builder, uint64_t first);

/* Starts again from list 0, in the same pages. */
void builder_rewind(struct builder *builder);

/* A counting sort of corners into the lists of their columns, which keeps their order. First each
 * is counted, then the lists are placed, and then each is filed. Threads may share the first and
 * the last step by columns. */
static inline void builder_count(struct builder *builder, struct range corner)
{
    builder->lists.offsets[corner.end + 1]++;
}

hilo_status builder_place(struct builder *builder, size_t columns, hilo_error *error);

/* Only the corners that end in the columns first..end-1. */
void builder_file(struct builder *builder, const struct pile *corners, size_t first, size_t end);

/* A worker's own growing array of steps. Starts as zeros. */
struct draft {
    struct step *steps;
    size_t count, capacity;
};

hilo_status draft_grow(struct draft *draft, size_t capacity, struct region *region,
                       const struct iteration *iteration);

static inline hilo_status draft_reserve(struct draft *draft, size_t more, struct region *region,
                                        const struct iteration *iteration)
{
    const size_t needed = draft->count + more;
    return needed <= draft->capacity ? HILO_OK : draft_grow(draft, 2 * needed, region, iteration);
}

/* Adds the lists first..first+count-1 once those before them have their places, and empties the
 * draft. List first+i ends at ends[i] in it. */
hilo_status builder_append(struct builder *builder, size_t first, size_t count, const size_t *ends,
                           struct draft *draft, const struct iteration *iteration);

#endif
