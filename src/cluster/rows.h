/* Hands rows of tiles on from band to band.
 *
 * A tile reads the summaries of its whole row, and all rows' would not fit on one rank. So each
 * rank keeps only those of its own tiles. When it hears that a row has reached one of its bands, it
 * gathers that row's summaries from their owners, lets the row in, and forgets them once the row
 * has crossed. Only a few rows are open at a time. They open in the order in which they can be
 * finished, so the oldest never waits for room. */
#ifndef HILO_CLUSTER_ROWS_H
#define HILO_CLUSTER_ROWS_H

#include "cluster/parcel.h"
#include "solvers/wavefront/wavefront.h"

struct rows;

u128 rows_memory(const struct kernel_shape *shape, size_t open_rows);

/* The arguments must outlive it. Destroy it even after a failure. */
hilo_status rows_create(const struct kernel_shape *shape, size_t open_rows, struct courier courier,
                        struct wavefront_state *run, struct rows **created, hilo_error *error);
void rows_destroy(struct rows *rows);

/* As tile_source_ops.pass_on. */
void rows_pass_on(struct rows *rows, struct tile_id id);

/* Whether this rank has heard that another's tile is done. */
bool rows_have_passed(const struct rows *rows, struct tile_id id);

/* For the three parcels about rows. */
void rows_note_passing(struct rows *rows, const struct message *message);
hilo_status rows_serve(const struct rows *rows, const struct message *message,
                       struct packer *packer, hilo_error *error);
hilo_status rows_accept(struct rows *rows, const struct message *message, struct packer *packer,
                        hilo_error *error);

#endif
