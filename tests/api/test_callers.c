/* The library as a guest in a program that has threads, and settings, of its own. */
#include "machine/fixture.h"
#include "workloads.h"

#include <fenv.h>
#include <omp.h>
#include <pthread.h>

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

enum {
    CALLERS = 3
};

static uint64_t plain_digests[WORKLOAD_COUNT];

static int run_plainly(void **state)
{
    (void)state;
    for (size_t index = 0; index < WORKLOAD_COUNT; index++)
        plain_digests[index] = workload_run(&workloads[index], 1).digest;
    return 0;
}

static unsigned count_wrong_workloads(unsigned threads)
{
    unsigned wrong = 0;
    for (size_t index = 0; index < WORKLOAD_COUNT; index++) {
        const struct outcome outcome = workload_run(&workloads[index], threads);
        wrong += outcome.status != HILO_OK || outcome.digest != plain_digests[index];
    }
    return wrong;
}

static void run_callers(void *(*caller)(void *), void *arguments, size_t argument_size)
{
    pthread_t threads[CALLERS];
    for (size_t index = 0; index < CALLERS; index++)
        assert_int_equal(pthread_create(&threads[index], NULL, caller,
                                        (char *)arguments + index * argument_size),
                         0);
    for (size_t index = 0; index < CALLERS; index++)
        pthread_join(threads[index], NULL);
}

static void *run_workloads(void *wrong)
{
    *(unsigned *)wrong = count_wrong_workloads(2);
    return NULL;
}

static void several_threads_may_call_at_once(void **state)
{
    (void)state;
    unsigned wrong[CALLERS];
    run_callers(run_workloads, wrong, sizeof *wrong);
    for (size_t index = 0; index < CALLERS; index++)
        assert_int_equal(wrong[index], 0);
}

struct sharer {
    const hilo_problem *problem;
    uint64_t sum;
};

static void *solve_shared_problem(void *argument)
{
    struct sharer *sharer = argument;
    const hilo_solve_options options = {.size = sizeof options, .table = true};
    hilo_context *context;
    hilo_solution *solution = NULL;
    if (hilo_context_create(NULL, &context, NULL) == HILO_OK)
        hilo_solve(context, sharer->problem, &options, &solution, NULL);
    hilo_context_destroy(context);
    sharer->sum = solution ? hilo_solution_summary(solution)->sum.low : 0;
    hilo_solution_destroy(solution);
    return NULL;
}

static void threads_may_share_a_problem(void **state)
{
    (void)state;
    const hilo_problem_spec spec = {.size = sizeof spec, .to = 2000};
    hilo_problem *problem;
    MUST(hilo_problem_create(&spec, &problem, &error));
    struct sharer sharers[CALLERS];
    for (size_t index = 0; index < CALLERS; index++)
        sharers[index].problem = problem;
    run_callers(solve_shared_problem, sharers, sizeof *sharers);
    for (size_t index = 0; index < CALLERS; index++)
        assert_int_equal(sharers[index].sum, 18708429987);
    hilo_problem_destroy(problem);
}

static void calls_may_come_from_a_parallel_region(void **state)
{
    (void)state;
    for (int levels = 1; levels <= 2; levels++) { /* without nested teams, and with */
        omp_set_max_active_levels(levels);
        unsigned wrong[2] = {1, 1};
#pragma omp parallel num_threads(2)
        run_workloads(&wrong[omp_get_thread_num()]);
        assert_int_equal(wrong[0] + wrong[1], 0);
    }
    omp_set_max_active_levels(1);
}

struct settings {
    cpu_set_t cpus;
    int rounding;
    unsigned vector_mode;
    int team_size;
};

static struct settings thread_settings(void)
{
    struct settings settings = {thread_cpus(), fegetround(), 0, omp_get_max_threads()};
#if defined(__x86_64__)
    settings.vector_mode = _mm_getcsr() & ~_MM_EXCEPT_MASK;
#endif
    return settings;
}

static void choose_odd_floating_point_mode(void)
{
    fesetround(FE_UPWARD);
#if defined(__x86_64__)
    _mm_setcsr(_mm_getcsr() | 0x8040); /* subnormal numbers count as zero, as with -ffast-math */
#endif
}

/* OpenMP's threads serve both the caller and the library. */
static void the_callers_settings_change_no_answer_and_are_kept(void **state)
{
    (void)state;
    struct settings before[2], after[2];
#pragma omp parallel num_threads(2)
    {
        choose_odd_floating_point_mode();
        before[omp_get_thread_num()] = thread_settings();
    }
    choose_odd_floating_point_mode(); /* LLVM's OpenMP undoes it when a region ends */
    assert_int_equal(count_wrong_workloads(2), 0);
#pragma omp parallel num_threads(2)
    after[omp_get_thread_num()] = thread_settings();

    for (size_t thread = 0; thread < 2; thread++) {
        assert_true(CPU_EQUAL(&before[thread].cpus, &after[thread].cpus));
        assert_int_equal(before[thread].rounding, after[thread].rounding);
        assert_int_equal(before[thread].vector_mode, after[thread].vector_mode);
        assert_int_equal(before[thread].team_size, after[thread].team_size);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(several_threads_may_call_at_once),
        cmocka_unit_test(threads_may_share_a_problem),
        cmocka_unit_test(calls_may_come_from_a_parallel_region),
        cmocka_unit_test(the_callers_settings_change_no_answer_and_are_kept),
    };
    return cmocka_run_group_tests(tests, run_plainly, NULL);
}
