/* What Slurm has granted this job on this machine. Some sites enforce that with no cgroup, by
 * watching the job and killing it, so only the environment tells. */
#ifndef HILO_MACHINE_SLURM_H
#define HILO_MACHINE_SLURM_H

#include "machine/sysfile.h"

/* Both give the part of one of the job's `processes` here, or NO_NUMBER. */
uint64_t slurm_cpus(unsigned processes);
uint64_t slurm_memory(unsigned processes);

#endif
