#include "machine/slurm.h"

#include "base/integer.h"
#include "base/number.h"

#include <stdlib.h>

/* 0 if it is not set, which is also how --mem=0 asks for all of a machine. */
static uint64_t setting(const char *name)
{
    const char *text = getenv(name);
    uint64_t number;
    return text && count_parse(text, &number) && number <= UINT32_MAX ? number : 0;
}

/* srun lists the tasks that it has started on this machine, which need not know of each other. */
static unsigned count_tasks(unsigned processes)
{
    unsigned tasks = 1;
    for (const char *list = getenv("SLURM_GTIDS"); list && *list; list++)
        tasks += *list == ',';
    return MAX(tasks, processes);
}

uint64_t slurm_cpus(unsigned processes)
{
    processes = count_tasks(processes);
    const uint64_t per_task = setting("SLURM_CPUS_PER_TASK");
    const uint64_t on_machine = setting("SLURM_CPUS_ON_NODE");
    return per_task ? per_task : on_machine ? MAX(on_machine / processes, 1) : NO_NUMBER;
}

uint64_t slurm_memory(unsigned processes)
{
    processes = count_tasks(processes);
    const uint64_t cpus =
        MAX(setting("SLURM_CPUS_ON_NODE"), setting("SLURM_CPUS_PER_TASK") * processes);
    const uint64_t per_machine = setting("SLURM_MEM_PER_NODE");
    const u128 mebibytes =
        per_machine ? per_machine : (u128)setting("SLURM_MEM_PER_CPU") * MAX(cpus, processes);
    return mebibytes ? (uint64_t)MIN((mebibytes << 20) / processes, NO_NUMBER) : NO_NUMBER;
}
