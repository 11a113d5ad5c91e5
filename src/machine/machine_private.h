/* What the files of this folder know about a machine. */
#ifndef HILO_MACHINE_MACHINE_PRIVATE_H
#define HILO_MACHINE_MACHINE_PRIVATE_H

#include "machine/hardware.h"
#include "machine/limit.h"
#include "machine/machine.h"

struct machine {
    hilo_topology topology;
    struct hardware hardware;
    const hilo_node **node_list; /* for topology.nodes */
    struct processor *workers;   /* topology.threads of them */
    struct memory_sources memory;
    uint64_t memory_option; /* or 0 */
};

/* Gives each worker its processor. Where OpenMP binds threads, a team is started to see where they
 * land, since runtimes differ. Returns how many threads exist by then, with the caller. */
unsigned team_place(struct machine *machine, unsigned threads);

#endif
