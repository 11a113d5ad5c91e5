/* Plans a run in memory, makes it, and compares two. */
#include "api/context.h"
#include "base/error.h"
#include "base/names.h"
#include "base/sized.h"
#include "solution/comparison.h"
#include "solvers/solvers.h"

/* Leaves the plan in the context, even if it does not fit. */
static hilo_status plan_job(hilo_context *context, struct job *job,
                            const hilo_solve_options *options, hilo_error *error)
{
    hilo_solve_options ours;
    TRY(sized_copy(&ours, sizeof ours, options, "hilo_solve_options", error));
    TRY(solvers_choose(job, &ours, error));
    context->plan = job->summary;
    if (kernel_is(job->summary.kernel, KERNEL_TABLE) && !job_is_small(job))
        TRY(context_equip(context, job, error));
    const hilo_status status = solvers_plan(job, error);
    context->plan = job->summary;
    return status;
}

hilo_status hilo_plan(hilo_context *context, const hilo_problem *problem,
                      const hilo_solve_options *options, const hilo_summary **plan,
                      hilo_error *error)
{
    struct job job = context_job(context, problem);
    const hilo_status status = plan_job(context, &job, options, error);
    *plan = status == HILO_OK || status == HILO_NO_MEMORY ? &context->plan : NULL;
    return status;
}

hilo_status hilo_solve(hilo_context *context, const hilo_problem *problem,
                       const hilo_solve_options *options, hilo_solution **solution,
                       hilo_error *error)
{
    struct job job = context_job(context, problem);
    *solution = NULL;
    TRY(plan_job(context, &job, options, error));
    return solvers_run(&job, solution, error);
}

hilo_status hilo_solution_compare(hilo_context *context, hilo_solution *tried, hilo_solution *exact,
                                  const hilo_comparison **comparison, hilo_error *error)
{
    *comparison = NULL;
    TRY(solutions_compare(tried, exact, &context->options, &context->comparison, error));
    *comparison = &context->comparison;
    return HILO_OK;
}
