/* One OpenMP region, with each thread pinned for its duration.
 *
 * A team that needs every core gets one core per thread. A smaller team shares the machine with
 * others, whose choice of cores it cannot know, so its threads are only held to their nodes. */
#include "machine/machine_private.h"

#include <omp.h>
#include <sched.h>
#include <stdlib.h>

enum pinning {
    PIN_NOTHING,
    PIN_BY_OPENMP,
    PIN_TO_NODE,
    PIN_TO_CORE
};

static bool has_several_nodes(const struct hardware *hardware)
{
    return hardware->cpus > 1 && hardware->processors[0].node != hardware->processors[1].node;
}

/* Called inside the region, since the team may be smaller than was asked for. */
static enum pinning choose_pinning(const struct machine *machine, unsigned threads)
{
    const struct hardware *hardware = &machine->hardware;
    if (omp_get_proc_bind() != omp_proc_bind_false)
        return PIN_BY_OPENMP;
    const bool nested = omp_get_level() > 1;
    const bool forbidden = machine->topology.numa == HILO_NUMA_OFF || getenv("OMP_PROC_BIND");
    if (!hardware->real || nested || forbidden || threads > hardware->cpus)
        return PIN_NOTHING;
    if (threads >= hardware->cores && threads <= machine->topology.threads)
        return PIN_TO_CORE;
    return has_several_nodes(hardware) ? PIN_TO_NODE : PIN_NOTHING;
}

static void add_node_cpus(const struct hardware *hardware, unsigned node, hwloc_cpuset_t cpus)
{
    for (unsigned index = 0; index < hardware->cpus; index++)
        if (hardware->processors[index].node == node)
            hwloc_bitmap_or(cpus, cpus, hardware->processors[index].cpu->cpuset);
}

/* Narrows this thread's binding, and never widens it. Returns the old one, or NULL on failure. */
static hwloc_cpuset_t pin(const struct machine *machine, unsigned worker, enum pinning pinning)
{
    const struct hardware *hardware = &machine->hardware;
    const struct processor *processor = &machine->workers[worker % machine->topology.threads];
    hwloc_cpuset_t old = hwloc_bitmap_alloc();
    hwloc_cpuset_t target = hwloc_bitmap_alloc();
    bool pinned =
        old && target && hwloc_get_cpubind(hardware->hwloc, old, HWLOC_CPUBIND_THREAD) == 0;
    if (pinned) {
        if (pinning == PIN_TO_CORE)
            hwloc_bitmap_copy(target, hardware_core(hardware, processor->cpu)->cpuset);
        else
            add_node_cpus(hardware, processor->node, target);
        pinned = hwloc_bitmap_isincluded(target, old) &&
                 hwloc_set_cpubind(hardware->hwloc, target, HWLOC_CPUBIND_THREAD) == 0;
    }
    hwloc_bitmap_free(target);
    if (pinned)
        return old;
    hwloc_bitmap_free(old);
    return NULL;
}

/* Returns whether the thread was pinned. */
static bool run_worker(const struct machine *machine, void (*work)(void *argument, unsigned worker),
                       void *argument)
{
    const unsigned worker = (unsigned)omp_get_thread_num();
    const enum pinning pinning = choose_pinning(machine, (unsigned)omp_get_num_threads());
    hwloc_cpuset_t old =
        pinning == PIN_TO_CORE || pinning == PIN_TO_NODE ? pin(machine, worker, pinning) : NULL;
    work(argument, worker);
    if (!old)
        return pinning == PIN_BY_OPENMP;
    /* OpenMP's threads outlive the region, and may serve the caller next. */
    hwloc_set_cpubind(machine->hardware.hwloc, old, HWLOC_CPUBIND_THREAD);
    hwloc_bitmap_free(old);
    return true;
}

struct team_report machine_run(const struct machine *machine, unsigned threads,
                               void (*work)(void *argument, unsigned worker), void *argument)
{
    if (threads <= 1) {
        work(argument, 0);
        return (struct team_report){.threads = 1};
    }
    unsigned ran = 0;
    unsigned pinned = 0;
    /* OMP_DYNAMIC would shrink the team by the load average, and say nothing. */
    const int dynamic = omp_get_dynamic();
    omp_set_dynamic(0);
#pragma omp parallel num_threads(threads)
    {
        const unsigned was_pinned = run_worker(machine, work, argument);
#pragma omp atomic
        ran++;
#pragma omp atomic
        pinned += was_pinned;
    }
    omp_set_dynamic(dynamic);
    return (struct team_report){.threads = ran, .pinned = pinned == ran};
}

static void note_processor(void *argument, unsigned worker)
{
    struct machine *machine = argument;
    machine->workers[worker] = *affinity_find(&machine->hardware, sched_getcpu());
}

unsigned team_place(struct machine *machine, unsigned threads)
{
    const struct hardware *hardware = &machine->hardware;
    for (unsigned worker = 0; worker < threads; worker++)
        machine->workers[worker] = hardware->processors[worker % hardware->cpus];
    if (!hardware->real || omp_get_proc_bind() == omp_proc_bind_false)
        return 1;
    /* Twice: GCC's OpenMP may seat a team that has just grown unlike every later one. */
    machine_run(machine, threads, note_processor, machine);
    return machine_run(machine, threads, note_processor, machine).threads;
}

void machine_end_threads(void)
{
    (void)omp_pause_resource_all(omp_pause_soft);
}
