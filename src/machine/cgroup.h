/* The CPU quota and the memory limit of this process's control groups, version 1 or 2. Neither
 * hwloc nor OpenMP reads them. A limit on any ancestor binds too, so the least one counts. */
#ifndef HILO_MACHINE_CGROUP_H
#define HILO_MACHINE_CGROUP_H

#include "machine/sysfile.h"

#include <limits.h>
#include <stdbool.h>

struct cgroup {
    char folder[PATH_MAX]; /* empty if there is none */
    size_t top_length;     /* of the part of `folder` that names the highest visible ancestor */
    bool unified;          /* version 2 */
};

/* Finds the group under `controller`, "cpu" or "memory". `root` goes before every path: "" for
 * this system, or a folder that imitates one. */
void cgroup_find(const char *root, const char *controller, struct cgroup *group);

/* The quota in processors, rounded up, or NO_NUMBER. */
uint64_t cgroup_cpus(const struct cgroup *group);

/* The bytes that may still be taken, counting the caches of files and of their names as free; or
 * NO_NUMBER. */
uint64_t cgroup_memory_headroom(const struct cgroup *group);

#endif
