/* Which worker runs on which processor.
 *
 * Workers go round the nodes, and take every physical core before any core's second processor:
 *
 *              node 0              node 1
 *         core 0   core 1     core 2   core 3
 *         [0] [4]  [2] [6]    [1] [5]  [3] [7]
 *
 * So the first T have the most memory channels and cores that T threads can have. */
#ifndef HILO_MACHINE_AFFINITY_H
#define HILO_MACHINE_AFFINITY_H

#include "machine/hardware.h"

/* Gives each processor its node, and puts them in order. False if memory is short. */
bool affinity_order(struct hardware *hardware);

/* A worker's processor in a team of `threads`. Where OpenMP binds threads, the one it will give. */
const struct processor *affinity_of_worker(const struct hardware *hardware, unsigned worker,
                                           unsigned threads);

#endif
