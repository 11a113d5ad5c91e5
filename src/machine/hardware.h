/* The processors and NUMA nodes that this process may use. */
#ifndef HILO_MACHINE_HARDWARE_H
#define HILO_MACHINE_HARDWARE_H

#include <hilo/core.h>
#include <hwloc.h>

struct processor {
    hwloc_obj_t cpu;
    unsigned node; /* the nearest with memory, as an index in hardware.nodes */
    uint64_t rank; /* the lowest gets the first worker */
};

struct hardware {
    hwloc_topology_t hwloc;
    bool real;           /* false for a described machine, where binding does nothing */
    bool nodes_withheld; /* a cpuset or a memory policy leaves out some memory */
    bool caller_policy;  /* the caller has set a memory policy, as numactl does */
    unsigned cores;
    unsigned cpus;
    struct processor *processors; /* `cpus` of them, for affinity_order to complete */
    unsigned node_count;
    hilo_node *nodes; /* by id; `threads` is left 0 */
};

/* `hardware` starts zeroed, and needs hardware_free even after a failure. */
hilo_status hardware_read(struct hardware *hardware, hilo_error *error);
void hardware_free(struct hardware *hardware);

const char *hardware_cpu_model(const struct hardware *hardware);

/* Gives each processor its node, and puts them in the order in which workers take them. */
void affinity_order(struct hardware *hardware);

/* The processor with the system's number, or the first if that is not usable. */
const struct processor *affinity_find(const struct hardware *hardware, int os_index);

static inline hwloc_obj_t hardware_node(const struct hardware *hardware, unsigned node)
{
    return hwloc_get_numanode_obj_by_os_index(hardware->hwloc, hardware->nodes[node].id);
}

/* The processor's physical core; itself if cores are unknown. */
static inline hwloc_obj_t hardware_core(const struct hardware *hardware, hwloc_obj_t cpu)
{
    hwloc_obj_t core = hwloc_get_ancestor_obj_by_type(hardware->hwloc, HWLOC_OBJ_CORE, cpu);
    return core ? core : cpu;
}

#endif
