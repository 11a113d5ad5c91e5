/* The parts of a verification, and what they share. */
#ifndef HILO_STORE_VERIFY_CHECKS_H
#define HILO_STORE_VERIFY_CHECKS_H

#include "machine/loop.h"
#include "store/reader.h"

/* Of square chunks: each is there, is sealed, and has -1 exactly where there is no range; the cells
 * add up to the recorded sum; no chunk lies below the diagonal, where other readers would find it;
 * and the samples equal the least value over all their guesses. */
hilo_status verify_chunks(struct reader *reader, const hilo_verify_options *choice,
                          const struct team *all, uint64_t memory, hilo_error *error);

/* Every cell equals the least value over all its guesses. */
hilo_status verify_cells(hilo_solution *solution, struct team *team, hilo_error *error);
hilo_status verify_cells_seconds(hilo_solution *solution, double *seconds, hilo_error *error);

/* All of that for corners. */
hilo_status verify_corners(struct reader *reader, const hilo_verify_options *choice,
                           struct team *team, uint64_t memory, hilo_error *error);
double verify_corners_seconds(const struct layout *layout);

hilo_status verify_sum(const struct reader *reader, u128 sum, hilo_error *error);

/* The candidates of a sampled cell, counted from 0. */
struct span verify_sample(const hilo_problem *problem, uint64_t seed, uint64_t sample);

/* A cell beside its best guess. `to` is 0 for none. */
struct finding {
    uint64_t from, to;
    u128 stored, right;
};

/* A wrong cell also upsets the longer ranges around it. So `fault` keeps the one with the least
 * `to`, and of those the shortest. */
static inline void finding_note(struct finding *fault, struct finding found)
{
    const bool sooner = found.to == fault->to ? found.from > fault->from : found.to < fault->to;
    if (found.stored != found.right && (!fault->to || sooner))
        *fault = found;
}

hilo_status finding_status(const hilo_problem *problem, struct finding fault, hilo_error *error);

#endif
