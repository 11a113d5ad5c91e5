/* Checks a stored table, on all threads and with code that no kernel shares. */
#ifndef HILO_STORE_VERIFY_H
#define HILO_STORE_VERIFY_H

#include "machine/loop.h"
#include "store/reader.h"

/* Fails with HILO_DAMAGED, and names a fault. */
hilo_status verify_store(struct reader *reader, const hilo_verify_options *choice,
                         struct team *team, uint64_t memory, hilo_error *error);

/* About how long one thread takes for every cell. */
hilo_status verify_seconds(struct reader *reader, double *seconds, hilo_error *error);

#endif
