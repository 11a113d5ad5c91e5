/* Arenas on the machine at hand. The two-node guest runs this too, and so does without-numa. */
#include "fixture.h"

#include <linux/mempolicy.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    MAX_NODES = 1024
};

/* The node of a page, without asking hwloc; -1 if the system will not say. */
static int node_of(const void *address)
{
    int node = -1;
    syscall(SYS_get_mempolicy, &node, NULL, 0UL, address, MPOL_F_NODE | MPOL_F_ADDR);
    return node;
}

static bool binding_works(void)
{
    const int variable = 0;
    return node_of(&variable) >= 0;
}

static bool resident(const char *address)
{
    unsigned char flags = 0;
    assert_int_equal(mincore((void *)address, 1, &flags), 0);
    return flags & 1;
}

static void arenas_are_aligned_zeroed_and_given_back(void **state)
{
    (void)state;
    const size_t sizes[] = {1, 4097, HUGE_PAGE_BYTES, 5 * MIB + 1};
    for (size_t index = 0; index < COUNT_OF(sizes); index++) {
        struct arena arena;
        assert_int_equal(arena_map(NULL, 0, sizes[index], &arena, NULL), HILO_OK);
        char *base = arena.base;
        assert_int_equal((uintptr_t)base % HUGE_PAGE_BYTES, 0);
        assert_int_equal(base[0] | base[sizes[index] - 1], 0);
        arena_unmap(&arena);
        unsigned char flags;
        assert_int_equal(mincore(base, 1, &flags), -1);
        assert_null(arena.base);
    }
}

static void an_impossible_size_is_reported(void **state)
{
    (void)state;
    const size_t sizes[] = {(size_t)1 << 60, SIZE_MAX};
    for (size_t index = 0; index < COUNT_OF(sizes); index++) {
        struct arena arena;
        hilo_error error;
        assert_int_equal(arena_map(NULL, 0, sizes[index], &arena, &error), HILO_NO_MEMORY);
        assert_non_null(strstr(error.message, "cannot map"));
        assert_null(arena.base);
    }
}

static void prefaulting_changes_nothing_and_stays_in_range(void **state)
{
    (void)state;
    struct arena arena;
    assert_int_equal(arena_map(NULL, 0, 8 * MIB, &arena, NULL), HILO_OK);
    arena.base[4 * MIB + 100] = 42;
    const bool supported = madvise(arena.base + 4 * MIB, 1, MADV_POPULATE_WRITE) == 0;
    arena_prefault(&arena, 4 * MIB + 7, SIZE_MAX);
    arena_prefault(&arena, 9 * MIB, MIB);
    assert_int_equal(resident(arena.base + 7 * MIB), supported);
    assert_false(resident(arena.base));
    assert_int_equal(arena.base[4 * MIB + 100], 42);
    arena_unmap(&arena);
}

struct run {
    struct machine *machine;
    unsigned nodes;
    struct arena arenas[MAX_NODES];
    struct placement placement;
};

/* The first worker of each node writes that node's arena. */
static void touch_own_arena(void *argument, unsigned worker)
{
    struct run *run = argument;
    const unsigned node = machine_worker_node(run->machine, worker);
    for (unsigned earlier = 0; earlier < worker; earlier++)
        if (machine_worker_node(run->machine, earlier) == node)
            return;
    memset(run->arenas[node].base, 1, run->arenas[node].bytes);
}

static void touch_every_arena(void *argument, unsigned worker)
{
    (void)worker;
    struct run *run = argument;
    for (unsigned node = 0; node < run->nodes; node++)
        if (run->arenas[node].base)
            memset(run->arenas[node].base, 1, run->arenas[node].bytes);
}

/* Gives each node with workers an arena, has them written, and measures. */
static struct run *fill(hilo_numa numa, bool by_owners)
{
    struct run *run = test_calloc(1, sizeof *run);
    run->machine = open_machine(0, numa);
    const hilo_topology *topology = machine_topology(run->machine);
    run->nodes = topology->node_count;
    for (unsigned node = 0; node < run->nodes; node++) {
        const size_t bytes = topology->nodes[node]->threads ? 16 * MIB : 0;
        assert_int_equal(arena_map(run->machine, node, bytes, &run->arenas[node], NULL), HILO_OK);
    }
    machine_run(run->machine, by_owners ? topology->threads : 1,
                by_owners ? touch_own_arena : touch_every_arena, run);
    assert_int_equal(arena_measure(run->machine, run->arenas, run->nodes, &run->placement, NULL),
                     HILO_OK);
    return run;
}

static void finish(struct run *run)
{
    for (unsigned node = 0; node < run->nodes; node++)
        arena_unmap(&run->arenas[node]);
    machine_close(run->machine);
    free(run->placement.node_shares);
    test_free(run);
}

static void bound_pages_lie_on_their_node_whoever_writes_them(void **state)
{
    (void)state;
    if (!binding_works())
        skip();
    struct run *run = fill(HILO_NUMA_BIND, false);
    for (unsigned node = 0; node < run->nodes; node++)
        for (size_t offset = 0; offset < run->arenas[node].bytes; offset += MIB)
            assert_int_equal(node_of(run->arenas[node].base + offset),
                             machine_topology(run->machine)->nodes[node]->id);
    assert_string_equal(run->placement.report.policy, "bind");
    assert_true(run->placement.report.measured);
    assert_float_equal(run->placement.report.owner_share, 1, 1e-6);
    finish(run);
}

static void interleaved_pages_are_measured_as_spread(void **state)
{
    (void)state;
    if (!binding_works())
        skip();
    struct run *run = fill(HILO_NUMA_INTERLEAVE, true);
    assert_string_equal(run->placement.report.policy, "interleave");
    for (unsigned node = 0; node < run->nodes; node++)
        assert_float_equal(run->placement.node_shares[node], 1.0 / run->nodes, 0.15);
    assert_float_equal(run->placement.report.owner_share, 1.0 / run->nodes, 0.15);
    finish(run);
}

static void pinned_owners_place_pages_even_if_binding_is_refused(void **state)
{
    (void)state;
    struct run *run = fill(HILO_NUMA_BIND, true);
    assert_string_equal(run->placement.report.policy, binding_works() ? "bind" : "first-touch");
    assert_int_equal(run->placement.report.measured, access("/proc/self/numa_maps", R_OK) == 0);
    if (run->placement.report.measured)
        assert_float_equal(run->placement.report.owner_share, 1, 1e-6);
    finish(run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arenas_are_aligned_zeroed_and_given_back),
        cmocka_unit_test(an_impossible_size_is_reported),
        cmocka_unit_test(prefaulting_changes_nothing_and_stays_in_range),
        cmocka_unit_test(bound_pages_lie_on_their_node_whoever_writes_them),
        cmocka_unit_test(interleaved_pages_are_measured_as_spread),
        cmocka_unit_test(pinned_owners_place_pages_even_if_binding_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
