/* Pinning on the machine at hand, as the kernel reports it. The two-node guest runs this too. */
#include "fixture.h"

#include <omp.h>
#include <stdlib.h>

static cpu_set_t seen[HILO_MAX_THREADS];

static unsigned usable_cpus(void)
{
    const cpu_set_t cpus = thread_cpus();
    return (unsigned)CPU_COUNT(&cpus);
}

static struct machine *open_whole_machine(hilo_numa numa)
{
    if (usable_cpus() < 2)
        skip();
    return open_machine(usable_cpus(), numa);
}

static void expect_unpinned(const struct machine *machine, unsigned threads)
{
    const cpu_set_t all = thread_cpus();
    const struct team_report team = machine_run(machine, threads, record_cpus, seen);
    assert_int_equal(team.threads, threads);
    assert_false(team.pinned);
    for (unsigned worker = 0; worker < threads; worker++)
        assert_true(CPU_EQUAL(&seen[worker], &all));
}

static void a_full_team_has_a_core_each_and_gives_it_back(void **state)
{
    (void)state;
    struct machine *machine = open_whole_machine(HILO_NUMA_BIND);
    const hilo_topology *topology = machine_topology(machine);
    const cpu_set_t all = thread_cpus();
    assert_true(machine_run(machine, topology->threads, record_cpus, seen).pinned);

    int total = 0;
    cpu_set_t covered;
    CPU_ZERO(&covered);
    for (unsigned worker = 0; worker < topology->cores; worker++) {
        total += CPU_COUNT(&seen[worker]);
        CPU_OR(&covered, &covered, &seen[worker]);
    }
    assert_true(CPU_EQUAL(&covered, &all));
    assert_int_equal(total, CPU_COUNT(&all)); /* so no two overlap */

#pragma omp parallel num_threads(topology->threads)
    record_cpus(seen, (unsigned)omp_get_thread_num());
    for (unsigned worker = 0; worker < topology->threads; worker++)
        assert_true(CPU_EQUAL(&seen[worker], &all));
    machine_close(machine);
}

static void a_small_team_is_not_tied_to_cores(void **state)
{
    (void)state;
    struct machine *machine = open_whole_machine(HILO_NUMA_BIND);
    const hilo_topology *topology = machine_topology(machine);
    const unsigned threads = topology->cores > 2 ? 2 : 1;
    machine_run(machine, threads, record_cpus, seen);
    for (unsigned worker = 0; worker < threads; worker++) {
        const hilo_node *node = topology->nodes[machine_worker_node(machine, worker)];
        assert_true((unsigned)CPU_COUNT(&seen[worker]) >= node->cpus);
    }
    machine_close(machine);
}

static void more_threads_than_processors_are_not_pinned(void **state)
{
    (void)state;
    struct machine *machine = open_machine(usable_cpus() + 1, HILO_NUMA_BIND);
    expect_unpinned(machine, usable_cpus() + 1);
    machine_close(machine);
}

static void pinning_can_be_switched_off(void **state)
{
    (void)state;
    struct machine *machine = open_whole_machine(HILO_NUMA_OFF);
    expect_unpinned(machine, usable_cpus());
    machine_close(machine);

    machine = open_whole_machine(HILO_NUMA_BIND);
    setenv("OMP_PROC_BIND", "false", 1);
    expect_unpinned(machine, usable_cpus());
    unsetenv("OMP_PROC_BIND");
    machine_close(machine);
}

static void the_callers_mask_is_never_widened(void **state)
{
    (void)state;
    struct machine *wide = open_whole_machine(HILO_NUMA_BIND);
    const cpu_set_t all = thread_cpus();
    for (int cpu = 0; cpu < CPU_SETSIZE; cpu++) {
        if (!CPU_ISSET(cpu, &all))
            continue;
        cpu_set_t one;
        CPU_ZERO(&one);
        CPU_SET(cpu, &one);
        assert_int_equal(sched_setaffinity(0, sizeof one, &one), 0);
        machine_run(wide, machine_topology(wide)->threads, record_cpus, seen);
        struct machine *narrow = open_machine(1, HILO_NUMA_BIND);
        sched_setaffinity(0, sizeof all, &all);
        assert_true(CPU_EQUAL(&seen[0], &one));
        assert_int_equal(machine_topology(narrow)->cpus, 1);
        machine_close(narrow);
    }
    machine_close(wide);
}

static void a_nested_team_is_not_pinned(void **state)
{
    (void)state;
    struct machine *machine = open_whole_machine(HILO_NUMA_BIND);
    for (int levels = 1; levels <= 2; levels++) {
        omp_set_max_active_levels(levels);
        struct team_report team = {0};
#pragma omp parallel num_threads(2)
        if (omp_get_thread_num() == 0)
            team = machine_run(machine, usable_cpus(), record_cpus, seen);
        assert_int_equal(team.threads, levels == 1 ? 1 : usable_cpus());
        assert_false(team.pinned);
    }
    omp_set_max_active_levels(1);
    machine_close(machine);
}

static void one_thread_needs_no_machine(void **state)
{
    (void)state;
    expect_unpinned(NULL, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_team_has_a_core_each_and_gives_it_back),
        cmocka_unit_test(a_small_team_is_not_tied_to_cores),
        cmocka_unit_test(more_threads_than_processors_are_not_pinned),
        cmocka_unit_test(pinning_can_be_switched_off),
        cmocka_unit_test(the_callers_mask_is_never_widened),
        cmocka_unit_test(a_nested_team_is_not_pinned),
        cmocka_unit_test(one_thread_needs_no_machine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
