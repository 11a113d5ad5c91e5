/* What the library asks of the system, seen from child processes that are denied things. */
#include "support/seccomp.h"
#include "support/testing.h"
#include "workloads.h"

#include <errno.h>
#include <malloc.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define MIB ((size_t)1 << 20)

enum {
    EXIT_UNPREPARED = 77
};

/* Runs a workload in a child after `prepare`. Returns its status, or minus the fatal signal. */
static int run_in_child(bool (*prepare)(void), const struct workload *workload, unsigned threads)
{
    const pid_t child = fork();
    if (child == 0) {
        signal(SIGSYS, SIG_DFL);
        alarm(120);
        prctl(PR_SET_DUMPABLE, 0);
        _exit(prepare() ? (int)workload_run(workload, threads).status : EXIT_UNPREPARED);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    if (WIFEXITED(status) && WEXITSTATUS(status) == EXIT_UNPREPARED)
        skip();
    return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

/* The heap is grown first, as it would be in a running program. Reading the clock is a system call
 * on some virtual machines only. */
static bool forbid_system_calls(void)
{
    mallopt(M_MMAP_THRESHOLD, 16 * MIB);
    mallopt(M_TRIM_THRESHOLD, 32 * MIB);
    void *volatile block = malloc(8 * MIB);
    free(block);
    const unsigned allowed[] = {SYS_exit_group, SYS_clock_gettime};
    return filter_system_calls(allowed, 2, SECCOMP_RET_ALLOW, SECCOMP_RET_KILL_PROCESS);
}

static void only_large_problems_make_system_calls(void **state)
{
    (void)state;
    for (const struct workload *each = workloads; each < workloads + WORKLOAD_COUNT; each++) {
        if (each->small && run_in_child(forbid_system_calls, each, 0) != HILO_OK)
            fail_msg("%s made a system call", each->name);
        if (!each->small)
            assert_int_equal(run_in_child(forbid_system_calls, each, 0), -SIGSYS);
    }
}

static bool refuse_threads(void)
{
    const unsigned calls[] = {SYS_clone, SYS_clone3};
    return filter_system_calls(calls, 2, SECCOMP_RET_ERRNO | EAGAIN, SECCOMP_RET_ALLOW);
}

/* OpenMP itself would end the process. */
static void a_run_goes_on_if_no_thread_can_be_started(void **state)
{
    (void)state;
    for (const struct workload *each = workloads; each < workloads + WORKLOAD_COUNT; each++)
        assert_int_equal(run_in_child(refuse_threads, each, 4), HILO_OK);
}

static bool change_nothing(void)
{
    return true;
}

/* GCC's OpenMP would wait for ever for the parent's threads. */
static void one_thread_is_safe_after_fork(void **state)
{
    (void)state;
    for (const struct workload *each = workloads; each < workloads + WORKLOAD_COUNT; each++) {
        assert_int_equal(workload_run(each, 2).status, HILO_OK);
        assert_int_equal(run_in_child(change_nothing, each, 1), HILO_OK);
    }
}

static uint64_t free_memory(hilo_context *context)
{
    const hilo_topology *topology;
    MUST(hilo_context_topology(context, &topology, &error));
    return topology->memory;
}

static void a_context_notices_that_memory_was_taken(void **state)
{
    (void)state;
    struct rlimit old;
    getrlimit(RLIMIT_DATA, &old);
    assert_int_equal(setrlimit(RLIMIT_DATA, &(struct rlimit){256 * MIB, old.rlim_max}), 0);
    const hilo_options options = {.size = sizeof options, .threads = 1};
    hilo_context *context;
    MUST(hilo_context_create(&options, &context, &error));
    const uint64_t before = free_memory(context);
    void *taken = mmap(NULL, 64 * MIB, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_in_range(before - free_memory(context), 60 * MIB, 66 * MIB);
    munmap(taken, 64 * MIB);
    hilo_context_destroy(context);
    setrlimit(RLIMIT_DATA, &old);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_large_problems_make_system_calls),
        cmocka_unit_test(a_run_goes_on_if_no_thread_can_be_started),
        cmocka_unit_test(a_context_notices_that_memory_was_taken),
        cmocka_unit_test(one_thread_is_safe_after_fork),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
