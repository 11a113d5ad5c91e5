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
    return job->deputy ? job->deputy->solver : solvers[job->summary.kernel];
}

static hilo_status check(hilo_kernel kernel, const hilo_problem *problem, bool table,
                         hilo_error *error)
{
    if (table && !kernel_is(kernel, KERNEL_TABLE))
        return FAIL(error, HILO_INVALID, "the %s kernel fills no table", kernel_names[kernel]);
    return solvers[kernel]->check ? solvers[kernel]->check(problem, error) : HILO_OK;
}

/* The fastest that knows its memory beforehand. */
static hilo_kernel general_kernel(const hilo_problem *problem)
{
    const bool prunable = check(HILO_KERNEL_PRUNED, problem, true, NULL) == HILO_OK;
    return prunable ? HILO_KERNEL_PRUNED : HILO_KERNEL_CUBIC;
}

static bool is_candidate(hilo_kernel kernel, const hilo_problem *problem, bool table)
{
    return solvers[kernel]->estimate && kernel_is(kernel, KERNEL_TABLE) == table &&
           check(kernel, problem, table, NULL) == HILO_OK;
}

static hilo_kernel first_choice(const hilo_problem *problem, bool table)
{
    for (hilo_kernel kernel = HILO_KERNEL_AUTO + 1; !table && kernel < COUNT_OF(solvers);
         kernel++) {
        if (is_candidate(kernel, problem, false))
            return kernel;
    }
    return general_kernel(problem);
}

hilo_status solvers_choose(struct job *job, const hilo_solve_options *options, hilo_error *error)
{
    hilo_kernel kernel = options->kernel;
    if ((unsigned)kernel >= COUNT_OF(solvers))
        return FAIL(error, HILO_INVALID, "unknown kernel %d", (int)kernel);
    if (options->slack > 0 && !kernel_is(kernel, KERNEL_HEURISTIC))
        return FAIL(error, HILO_INVALID, "only an inexact kernel has a slack");
    if (job->deputy && kernel == HILO_KERNEL_AUTO)
        kernel = general_kernel(job->problem);
    if (job->deputy && !kernel_is(kernel, KERNEL_TILED))
        return FAIL(error, HILO_INVALID,
                    "this needs the %s kernel, which ranks cannot share; run it on one machine",
                    kernel_names[kernel]);
    job->automatic = kernel == HILO_KERNEL_AUTO;
    if (job->automatic)
        kernel = first_choice(job->problem, options->table);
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

static u128 plan(struct job *job)
{
    const u128 expected = solver_of(job)->plan(job);
    job->summary.memory = saturate_to_u64(expected);
    return job_surely_needs(job, expected);
}

static struct job with_kernel(const struct job *job, hilo_kernel kernel)
{
    struct job other = *job;
    other.summary = summary_start(job->problem, kernel);
    other.forecast = (struct forecast){0};
    return other;
}

/* Plans the fastest kernel that fits, or else the smallest. */
static u128 plan_best(struct job *job)
{
    u128 needed = plan(job);
    for (hilo_kernel kernel = HILO_KERNEL_AUTO + 1; kernel < COUNT_OF(solvers); kernel++) {
        if (kernel == general_kernel(job->problem) || !is_candidate(kernel, job->problem, true))
            continue;
        struct job rival = with_kernel(job, kernel);
        const u128 rival_needs = plan(&rival);
        const bool both_fit = MAX(needed, rival_needs) <= job->memory;
        if (both_fit ? solvers[kernel]->estimate(&rival) < solver_of(job)->estimate(job)
                     : rival_needs < needed) {
            *job = rival;
            needed = rival_needs;
        }
    }
    return needed;
}

hilo_status solvers_plan(struct job *job, hilo_error *error)
{
    const bool table = kernel_is(job->summary.kernel, KERNEL_TABLE);
    const u128 needed = table && job->automatic && !job_is_small(job) ? plan_best(job) : plan(job);
    if (!table)
        return HILO_OK;
    if (needed <= job->memory)
        return bound_check_table(job->problem, error);
    const char *about = job->forecast.corners > 0 ? "about " : "";
    return FAIL(error, HILO_NO_MEMORY,
                "a table of %" PRIu64 " candidates needs %s%s of memory, and %s is available "
                "(%s); the largest n that fits is %s%" PRIu64,
                job->problem->count, about, size_text(*about ? job->summary.memory : needed).text,
                size_text(job->memory).text, job->memory_reason, about, largest_fitting_count(job));
}

static hilo_status run(const struct job *job, hilo_solution **solution, hilo_error *error)
{
    const hilo_status status = solver_of(job)->solve(job, solution, error);
    if (status != HILO_OK) {
        hilo_solution_destroy(*solution);
        *solution = NULL;
    }
    return status;
}

hilo_status solvers_run(struct job *job, hilo_solution **solution, hilo_error *error)
{
    const double start = monotonic_seconds();
    hilo_status status = run(job, solution, error);
    /* A forecast that was too low must not lose a table that the general kernel can hold. */
    if (status == HILO_NO_MEMORY && job->automatic && job->forecast.corners > 0) {
        *job = with_kernel(job, general_kernel(job->problem));
        if (plan(job) <= job->memory)
            status = run(job, solution, error);
    }
    if (status == HILO_OK && kernel_is(job->summary.kernel, KERNEL_TABLE))
        (*solution)->summary.seconds = monotonic_seconds() - start;
    return status;
}
