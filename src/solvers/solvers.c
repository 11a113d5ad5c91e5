#include "solvers/solvers.h"

#include "base/monitor.h"
#include "base/names.h"
#include "base/text.h"
#include "problem/bound.h"

#include <inttypes.h>
#include <math.h>

static const struct solver *const solvers[] = {
#define KERNEL(value, name, traits) [value] = &name##_solver,
#include "base/kernels.def"
#undef KERNEL
};

const struct solver *solver_of(const struct job *job)
{
    return solvers[job->summary.kernel];
}

static hilo_status check(hilo_kernel kernel, const hilo_problem *problem, bool table,
                         hilo_error *error)
{
    if (table && !kernel_is(kernel, KERNEL_TABLE))
        return FAIL(error, HILO_INVALID, "the %s kernel fills no table", kernel_names[kernel]);
    return solvers[kernel]->check ? solvers[kernel]->check(problem, error) : HILO_OK;
}

static hilo_kernel fastest(const struct job *job, bool table)
{
    hilo_kernel best = HILO_KERNEL_AUTO;
    double least = INFINITY;
    for (hilo_kernel kernel = HILO_KERNEL_AUTO + 1; kernel < COUNT_OF(solvers); kernel++) {
        if (!solvers[kernel]->estimate || check(kernel, job->problem, table, NULL) != HILO_OK)
            continue;
        const double seconds = solvers[kernel]->estimate(job);
        if (seconds < least) {
            least = seconds;
            best = kernel;
        }
    }
    return best;
}

hilo_status solvers_choose(struct job *job, const hilo_solve_options *options, hilo_error *error)
{
    hilo_kernel kernel = options->kernel;
    if ((unsigned)kernel >= COUNT_OF(solvers))
        return FAIL(error, HILO_INVALID, "unknown kernel %d", (int)kernel);
    if (options->slack > 0 && !kernel_is(kernel, KERNEL_HEURISTIC))
        return FAIL(error, HILO_INVALID, "only an inexact kernel has a slack");
    if (kernel == HILO_KERNEL_AUTO)
        kernel = fastest(job, options->table);
    job->slack = options->slack;
    job->summary = summary_start(job->problem, kernel);
    return check(kernel, job->problem, options->table, error);
}

/* How many of the problem's first candidates fit. Fewer may need narrower cells too. */
static uint64_t largest_fitting_count(const struct job *job)
{
    hilo_problem part = problem_view(job->problem);
    uint64_t fits = 0;
    uint64_t too_many = part.count;
    while (too_many - fits > 1) {
        part.count = fits + (too_many - fits) / 2;
        part.spec.to = part.spec.from + part.count - 1;
        part.value_bound = bound_values(&part);
        struct job trial = *job;
        trial.problem = &part;
        trial.threads = job_is_small(&trial) ? 1 : job->threads;
        if (solver_of(job)->plan(&trial) <= job->memory)
            fits = part.count;
        else
            too_many = part.count;
    }
    return fits;
}

hilo_status solvers_plan(struct job *job, const char *memory_reason, hilo_error *error)
{
    const u128 needed = solver_of(job)->plan(job);
    job->summary.memory = saturate_to_u64(needed);
    if (!kernel_is(job->summary.kernel, KERNEL_TABLE))
        return HILO_OK;
    if (needed > job->memory)
        return FAIL(error, HILO_NO_MEMORY,
                    "a table of %" PRIu64 " candidates needs %s of memory, and %s is available "
                    "(%s); the largest n that fits is %" PRIu64,
                    job->problem->count, size_text(needed).text, size_text(job->memory).text,
                    memory_reason, largest_fitting_count(job));
    return bound_check_table(job->problem, error);
}

hilo_status solvers_run(const struct job *job, hilo_solution **solution, hilo_error *error)
{
    const double start = monotonic_seconds();
    const hilo_status status = solver_of(job)->solve(job, solution, error);
    if (status != HILO_OK) {
        hilo_solution_destroy(*solution);
        *solution = NULL;
    } else if (kernel_is(job->summary.kernel, KERNEL_TABLE)) {
        (*solution)->summary.seconds = monotonic_seconds() - start;
    }
    return status;
}
