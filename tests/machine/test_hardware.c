/* Where workers sit on machines that we do not have. hwloc describes them, and binds nothing. */
#include "fixture.h"
#include "machine/machine_private.h"

#include <linux/mempolicy.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

static struct machine *open_synthetic(const char *description, unsigned threads)
{
    setenv("HWLOC_SYNTHETIC", description, 1);
    struct machine *machine = open_machine(threads, HILO_NUMA_AUTO);
    unsetenv("HWLOC_SYNTHETIC");
    return machine;
}

/* Two packages of two nodes of two cores, of which `cpus` remain, and `memoryless` is emptied. */
static struct machine *open_altered(const char *cpus, int memoryless, unsigned threads)
{
    hwloc_topology_t hwloc;
    hwloc_topology_init(&hwloc);
    hwloc_topology_set_synthetic(hwloc, "package:2 group:2 [numa(memory=1GB)] core:2 pu:1");
    assert_int_equal(hwloc_topology_load(hwloc), 0);
    if (memoryless >= 0)
        hwloc_get_numanode_obj_by_os_index(hwloc, memoryless)->attr->numanode.local_memory = 0;
    hwloc_bitmap_t kept = hwloc_bitmap_alloc();
    hwloc_bitmap_list_sscanf(kept, cpus);
    assert_int_equal(hwloc_topology_restrict(hwloc, kept, 0), 0);
    hwloc_bitmap_free(kept);

    char path[] = "/tmp/hilo-topology-XXXXXX";
    close(mkstemp(path));
    assert_int_equal(hwloc_topology_export_xml(hwloc, path, 0), 0);
    hwloc_topology_destroy(hwloc);
    setenv("HWLOC_XMLFILE", path, 1);
    struct machine *machine = open_machine(threads, HILO_NUMA_AUTO);
    unsetenv("HWLOC_XMLFILE");
    unlink(path);
    return machine;
}

/* Checks each node's processors and threads, and closes the machine. */
static void expect_nodes(struct machine *machine, const unsigned cpus[4], const unsigned threads[4])
{
    const hilo_topology *topology = machine_topology(machine);
    assert_int_equal(topology->node_count, 4);
    for (unsigned index = 0; index < 4; index++) {
        const hilo_node *node = topology->nodes[index];
        assert_int_equal(node->id, index);
        assert_int_equal(node->cpus, cpus[index]);
        assert_int_equal(node->threads, threads[index]);
    }
    machine_close(machine);
}

static void eight_nodes_are_filled_in_turn_and_cores_first(void **state)
{
    (void)state;
    struct machine *machine = open_synthetic("package:2 numa:4 core:3 pu:2", 0);
    const hilo_topology *topology = machine_topology(machine);
    assert_int_equal(topology->node_count, 8);
    assert_int_equal(topology->cores, 24);
    assert_int_equal(topology->cpus, 48);
    machine_close(machine);

    machine = open_synthetic("package:2 numa:4 core:3 pu:2", 48);
    uint64_t taken = 0;
    for (unsigned worker = 0; worker < 48; worker++) {
        const unsigned cpu = machine->workers[worker].cpu->os_index;
        assert_int_equal(machine_worker_node(machine, worker), worker % 8);
        assert_int_equal(cpu / 6, worker % 8);
        assert_int_equal(cpu % 2, worker / 24);
        taken |= UINT64_C(1) << cpu;
    }
    assert_int_equal(taken, (UINT64_C(1) << 48) - 1);
    machine_close(machine);
}

static void any_thread_count_is_spread_evenly(void **state)
{
    (void)state;
    const char *description = "numa:4 core:2 pu:1";
    const unsigned cpus[] = {2, 2, 2, 2};
    expect_nodes(open_synthetic(description, 1), cpus, (unsigned[]){1, 0, 0, 0});
    expect_nodes(open_synthetic(description, 6), cpus, (unsigned[]){2, 2, 1, 1});
    expect_nodes(open_synthetic(description, 19), cpus, (unsigned[]){5, 5, 5, 4});
}

static void a_node_without_memory_uses_its_neighbours(void **state)
{
    (void)state;
    expect_nodes(open_altered("0-7", 3, 8), (unsigned[]){2, 2, 2, 2}, (unsigned[]){2, 2, 4, 0});
    /* Even if none of the neighbour's processors may be used. */
    expect_nodes(open_altered("6-7", 3, 2), (unsigned[]){0, 0, 0, 2}, (unsigned[]){0, 0, 2, 0});
}

static void a_node_without_processors_gets_no_threads(void **state)
{
    (void)state;
    expect_nodes(open_altered("2-6", -1, 5), (unsigned[]){0, 2, 2, 1}, (unsigned[]){0, 2, 2, 1});
}

static void processors_and_memory_may_share_no_node(void **state)
{
    (void)state;
    struct machine *machine = open_altered("0-1", 0, 2);
    const hilo_node *node = machine_topology(machine)->nodes[machine_worker_node(machine, 0)];
    assert_int_equal(node->id, 1);
    assert_int_equal(node->threads, 2);
    machine_close(machine);
}

static void of_two_local_memories_the_first_is_used(void **state)
{
    (void)state;
    expect_nodes(open_synthetic("package:2 [numa] [numa] core:2 pu:1", 4), (unsigned[]){2, 0, 2, 0},
                 (unsigned[]){2, 0, 2, 0});
}

static void processors_count_as_cores_where_those_are_unknown(void **state)
{
    (void)state;
    struct machine *machine = open_synthetic("numa:2 pu:3", 2);
    assert_int_equal(machine_topology(machine)->cores, 6);
    machine_close(machine);
}

static void a_described_machine_claims_no_placement(void **state)
{
    (void)state;
    struct machine *machine = open_synthetic("numa:2 core:1 pu:1", 2);
    cpu_set_t cpus[2];
    assert_false(machine_run(machine, 2, record_cpus, cpus).pinned);

    struct arena arena;
    assert_int_equal(arena_map(machine, 1, MIB, &arena, NULL), HILO_OK);
    arena.base[0] = 1;
    struct placement placement;
    assert_int_equal(arena_measure(machine, &arena, 1, &placement, NULL), HILO_OK);
    assert_string_equal(placement.report.policy, "none");
    assert_false(placement.report.measured);
    free(placement.node_shares);
    arena_unmap(&arena);
    machine_close(machine);
}

static void a_binding_counts_whatever_its_flags(void **state)
{
    (void)state;
    struct machine *machine = open_machine(1, HILO_NUMA_AUTO);
    const hilo_topology *topology = machine_topology(machine);
    const unsigned last = topology->node_count - 1;
    const unsigned id = topology->nodes[last]->id;
    machine_close(machine);
    const int flags[] = {0, MPOL_F_STATIC_NODES, MPOL_F_RELATIVE_NODES, MPOL_F_NUMA_BALANCING};
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        const unsigned number = flags[i] == MPOL_F_RELATIVE_NODES ? 2 * last + 1 : id;
        const unsigned long mask = number < 64 ? 1UL << number : 0;
        if (syscall(SYS_set_mempolicy, MPOL_BIND | flags[i], &mask, 65UL) != 0)
            skip();
        machine = open_machine(1, HILO_NUMA_AUTO);
        syscall(SYS_set_mempolicy, MPOL_DEFAULT, NULL, 0UL);
        assert_int_equal(machine->memory.node_count, 1);
        assert_true(machine->memory.nodes && machine->memory.nodes[0].id == id);
        machine_close(machine);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(eight_nodes_are_filled_in_turn_and_cores_first),
        cmocka_unit_test(any_thread_count_is_spread_evenly),
        cmocka_unit_test(a_node_without_memory_uses_its_neighbours),
        cmocka_unit_test(a_node_without_processors_gets_no_threads),
        cmocka_unit_test(processors_and_memory_may_share_no_node),
        cmocka_unit_test(of_two_local_memories_the_first_is_used),
        cmocka_unit_test(processors_count_as_cores_where_those_are_unknown),
        cmocka_unit_test(a_described_machine_claims_no_placement),
        cmocka_unit_test(a_binding_counts_whatever_its_flags),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
