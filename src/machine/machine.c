/* Joins the hardware, the thread count and the memory limit into what a run would use. */
#include "machine/machine.h"

#include "base/error.h"
#include "machine/affinity.h"
#include "machine/machine_private.h"
#include "machine/threads.h"

#include <stdlib.h>

static hilo_numa choose_numa(hilo_numa wanted, const struct hardware *hardware)
{
    if (wanted != HILO_NUMA_AUTO)
        return wanted;
    return hardware->caller_policy ? HILO_NUMA_OFF : HILO_NUMA_BIND;
}

static hilo_status describe(struct machine *machine, const hilo_options *options, hilo_error *error)
{
    const struct hardware *hardware = &machine->hardware;
    machine->node_list = calloc(hardware->node_count, sizeof(const hilo_node *));
    if (!machine->node_list)
        return FAIL_ALLOCATION(error);
    for (unsigned node = 0; node < hardware->node_count; node++)
        machine->node_list[node] = &hardware->nodes[node];

    const struct limit threads = threads_choose(options->threads, hardware->cpus, "");
    machine->topology = (hilo_topology){
        .cpu_model = hardware_cpu_model(hardware),
        .cores = hardware->cores,
        .cpus = hardware->cpus,
        .threads = (uint32_t)threads.value,
        .threads_reason = threads.reason,
        .isa = options->isa,
        .numa = choose_numa(options->numa, hardware),
        .node_count = hardware->node_count,
        .nodes = machine->node_list,
    };
    return HILO_OK;
}

static hilo_status place_workers(struct machine *machine, hilo_error *error)
{
    const unsigned threads = machine->topology.threads;
    machine->workers = calloc(threads, sizeof *machine->workers);
    if (!machine->workers)
        return FAIL_ALLOCATION(error);
    for (unsigned worker = 0; worker < threads; worker++) {
        machine->workers[worker] = *affinity_of_worker(&machine->hardware, worker, threads);
        machine->hardware.nodes[machine->workers[worker].node].threads++;
    }
    return HILO_OK;
}

static void find_memory_sources(struct machine *machine)
{
    struct memory_sources *sources = &machine->memory;
    sources->root = "";
    cgroup_find(sources->root, "memory", &sources->cgroup);
    sources->nodes = machine->hardware.nodes_withheld ? machine->hardware.nodes : NULL;
    sources->node_count = machine->hardware.node_count;
    sources->stack_bytes = (machine->topology.threads - 1) * threads_stack_bytes();
}

static hilo_status survey(struct machine *machine, const hilo_options *options, hilo_error *error)
{
    TRY(hardware_read(&machine->hardware, error));
    if (!affinity_order(&machine->hardware))
        return FAIL_ALLOCATION(error);
    TRY(describe(machine, options, error));
    TRY(place_workers(machine, error));
    machine->memory_option = options->memory;
    find_memory_sources(machine);
    machine_refresh(machine);
    return HILO_OK;
}

hilo_status machine_open(const hilo_options *options, struct machine **machine, hilo_error *error)
{
    *machine = calloc(1, sizeof **machine);
    if (!*machine)
        return FAIL_ALLOCATION(error);
    const hilo_status status = survey(*machine, options, error);
    if (status != HILO_OK) {
        machine_close(*machine);
        *machine = NULL;
    }
    return status;
}

void machine_close(struct machine *machine)
{
    hardware_free(&machine->hardware);
    free(machine->node_list);
    free(machine->workers);
    free(machine);
}

void machine_refresh(struct machine *machine)
{
    struct limit memory = memory_available(&machine->memory);
    if (machine->memory_option)
        limit_tighten(&memory, machine->memory_option, "memory option");
    machine->topology.memory = memory.value;
    machine->topology.memory_reason = memory.reason;
}

const hilo_topology *machine_topology(const struct machine *machine)
{
    return &machine->topology;
}

unsigned machine_worker_node(const struct machine *machine, unsigned worker)
{
    return machine->workers[worker % machine->topology.threads].node;
}
