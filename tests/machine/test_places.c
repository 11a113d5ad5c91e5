/* Run with settings under which OpenMP binds the threads, each runtime in its own way. */
#include "fixture.h"
#include "machine/machine_private.h"

static void each_worker_is_where_it_is_said_to_be(void **state)
{
    (void)state;
    cpu_set_t seen[9];
    for (unsigned threads = 1; threads <= COUNT_OF(seen); threads++) {
        struct machine *machine = open_machine(threads, HILO_NUMA_AUTO);
        assert_int_equal(machine_run(machine, threads, record_cpus, seen).threads, threads);
        for (unsigned worker = 0; worker < threads; worker++)
            assert_true(CPU_ISSET(machine->workers[worker].cpu->os_index, &seen[worker]));
        machine_close(machine);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_worker_is_where_it_is_said_to_be)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
