/* Checks of a stored table. Each fails with HILO_DAMAGED, and names a fault. */
#ifndef HILO_STORE_VERIFY_H
#define HILO_STORE_VERIFY_H

#include "machine/loop.h"
#include "store/reader.h"

/* Of a dense store: every chunk is there, is sealed, and has -1 exactly where there is no range;
 * the cells add up to the recorded sum; and no chunk lies below the diagonal, where other readers
 * would find it. */
hilo_status verify_chunks(struct reader *reader, const hilo_options *options, hilo_error *error);

hilo_status verify_sum(const struct reader *reader, u128 sum, hilo_error *error);

/* The chosen cells equal the least value over all their guesses. */
hilo_status verify_recurrence(hilo_solution *solution, const hilo_verify_options *choice,
                              const hilo_options *options, hilo_error *error);

/* About how long that takes for every cell. */
hilo_status verify_recurrence_seconds(hilo_solution *solution, const hilo_options *options,
                                      double *seconds, hilo_error *error);

/* All of that for a compact store, in parallel and within `memory`. */
hilo_status verify_corners(struct reader *reader, const hilo_verify_options *choice,
                           struct team *team, uint64_t memory, hilo_error *error);

/* About how long one thread takes for every cell. */
double verify_corners_seconds(const struct layout *layout);

/* The candidates of a sampled cell, counted from 0. */
struct span verify_sample(const hilo_problem *problem, uint64_t seed, uint64_t sample);

#endif
