/* How many threads and how much memory a run may take: each is the least of several bounds. */
#ifndef HILO_MACHINE_LIMIT_H
#define HILO_MACHINE_LIMIT_H

#include "machine/cgroup.h"
#include "machine/crowd.h"

#include <hilo/core.h>

struct limit {
    uint64_t value;
    const char *reason; /* which bound it was */
};

static inline void limit_tighten(struct limit *limit, uint64_t value, const char *reason)
{
    if (value < limit->value)
        *limit = (struct limit){value, reason};
}

/* `wanted` is the caller's choice, or 0; `cpus` are usable; `root` is as for cgroup_find. */
struct limit threads_choose(unsigned wanted, unsigned cpus, struct crowd crowd, const char *root);

/* The address space that OpenMP takes for each thread that it starts. */
size_t threads_stack_bytes(void);

struct memory_sources {
    const char *root; /* as for cgroup_find */
    struct cgroup cgroup;
    const hilo_node *nodes; /* if the process may use only these, and there are others */
    unsigned node_count;
    uint64_t stack_bytes; /* address space that the team's stacks will take */
    unsigned others;      /* processes that get an equal part of all but the ulimits */
};

/* The bytes that are free now under every limit, less a margin. Swap does not count. */
struct limit memory_available(const struct memory_sources *sources);

#endif
