/* Writes a compact store's chunks in parallel, while its steps are still being found. */
#ifndef HILO_STORE_COMPACT_WRITER_H
#define HILO_STORE_COMPACT_WRITER_H

#include "machine/loop.h"
#include "store/writer.h"

struct compact_writer {
    struct writer *writer;
    struct team *team;
    struct packer *packers; /* one for each thread */
    const struct step_lists *lists;
    uint64_t steps;
    size_t chunks_written;
};

u128 compact_writer_memory(const struct layout *layout, unsigned threads);

/* As many of `threads` as leave most of the memory to the solver. */
unsigned compact_writer_threads(const struct layout *layout, unsigned threads, uint64_t memory);

/* Close it even if this fails. */
hilo_status compact_writer_open(struct compact_writer *self, struct writer *writer,
                                struct team *team, hilo_error *error);

/* There are now so many steps. Those before `*written` are not read again. */
hilo_status compact_writer_add(struct compact_writer *self, const struct step_lists *lists,
                               uint64_t steps, uint64_t *written, hilo_error *error);

/* Once all lists are there. Notes their steps in the manifest. */
hilo_status compact_writer_finish(struct compact_writer *self, const struct step_lists *lists,
                                  hilo_error *error);
void compact_writer_close(struct compact_writer *self);

#endif
