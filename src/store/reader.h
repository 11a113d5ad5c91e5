/* A complete store as a solution. Chunks are read when a cell in them is asked for, checked, and
 * kept in a small cache. */
#ifndef HILO_STORE_READER_H
#define HILO_STORE_READER_H

#include "base/cache.h"
#include "solution/solution.h"
#include "store/codec.h"
#include "store/manifest.h"

struct reader {
    union {
        hilo_solution solution;
        struct corner_solution corners; /* of a compact store */
    };
    hilo_store_info info;
    hilo_placement placement; /* of the run that filled it, if there was one */
    struct folder folder;
    struct manifest manifest;
    struct codec codec;
    struct cache chunks;
    void *chunk_memory;
};

/* `memory` is the limit of the whole run, of which the cache takes a part. */
hilo_status reader_open(const char *path, uint64_t memory, struct reader **reader,
                        hilo_error *error);

bool solution_is_reader(const hilo_solution *solution);

/* Of a dense store. The cells stay valid until the next read. */
hilo_status reader_chunk(struct reader *reader, struct chunk_id id, const void **cells,
                         hilo_error *error);

#endif
