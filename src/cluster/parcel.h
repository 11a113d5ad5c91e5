/* What ranks ask of each other while they fill a table. All ranks run one build, so structs travel
 * as they are. */
#ifndef HILO_CLUSTER_PARCEL_H
#define HILO_CLUSTER_PARCEL_H

#include "base/buffer.h"
#include "cluster/bends.h"
#include "cluster/link.h"

#include <zstd.h>

enum parcel_kind {
    PARCEL_ROW_PASSED,    /* the row of `id` is done left of it */
    PARCEL_ROW_WANTED,    /* the receiver's summaries of those tiles... */
    PARCEL_ROW_SUMMARIES, /* ...and here they are */
    PARCEL_TILE_WANTED,
    PARCEL_TILE_CELLS,
    PARCEL_OUTGROWN, /* a tile did not fit relative cells, so all give up this run */
    PARCEL_DISMISSAL /* from a rank to one of its own clerks */
};

/* Packed cells may follow it. */
struct parcel {
    enum parcel_kind kind;
    uint64_t run; /* one from an earlier run is dropped */
    struct tile_id id;
    struct tile_form form;
};

/* The sender of one run's parcels. */
struct courier {
    struct link *link;
    uint64_t run;
};

/* One thread's room to pack and unpack. {0} is ready for use. */
struct packer {
    struct buffer cells; /* for its user, to gather those that lie apart */
    struct buffer bends;
    struct buffer packed;
    ZSTD_CCtx *compressor;
    ZSTD_DCtx *decompressor;
};

/* The most that a packer allocates for parcels of `bytes`. */
u128 packer_memory(u128 bytes);
void packer_free(struct packer *packer);

void parcel_send(struct courier courier, unsigned peer, struct parcel parcel);

/* The first step takes the cells in, and the second sends them. */
hilo_status packer_load(struct packer *packer, struct cell_array array, const void *cells,
                        hilo_error *error);
hilo_status parcel_send_load(struct courier courier, unsigned peer, struct parcel parcel,
                             struct packer *packer, hilo_error *error);

hilo_status parcel_unpack(const struct message *message, struct packer *packer,
                          struct cell_array array, void *cells, hilo_error *error);

static inline const struct parcel *parcel_in(const struct message *message)
{
    return (const void *)message->body;
}

#endif
