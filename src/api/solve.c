/* Picks a kernel, checks that it fits, and runs it. */
#include "base/error.h"
#include "base/sized.h"
#include "base/text.h"
#include "problem/bound.h"
#include "solvers/budget/budget.h"
#include "solvers/reference/reference.h"
#include "solvers/wavefront/table.h"

#include <inttypes.h>

/* Up to here a table takes less time than waking a thread, and is filled on the calling one. */
#define SMALL_TABLE_COUNT 256

struct choice {
    hilo_solve_options options; /* with the kernel chosen */
    struct machine *machine;    /* NULL for a small problem */
    unsigned threads;
    uint64_t memory;
    const char *memory_reason;
    struct table_plan table;
};

static hilo_status choose_kernel(const hilo_problem *problem, hilo_solve_options *options,
                                 hilo_error *error)
{
    if ((unsigned)options->kernel > HILO_KERNEL_BUDGET)
        return FAIL(error, HILO_INVALID, "unknown kernel %d", (int)options->kernel);
    if (options->slack > 0 && options->kernel != HILO_KERNEL_KNUTH)
        return FAIL(error, HILO_INVALID, "only the knuth kernel has a slack");
    if (options->kernel == HILO_KERNEL_AUTO) {
        const bool needs_table = options->table || budget_check(problem, NULL) != HILO_OK;
        options->kernel = needs_table ? HILO_KERNEL_PRUNED : HILO_KERNEL_BUDGET;
    } else if (options->kernel == HILO_KERNEL_BUDGET) {
        if (options->table)
            return FAIL(error, HILO_INVALID, "the budget kernel fills no table");
        return budget_check(problem, error);
    }
    return HILO_OK;
}

static bool is_small(const hilo_context *context, const hilo_problem *problem)
{
    return problem->count <= SMALL_TABLE_COUNT && !context->tile_side;
}

static hilo_status find_resources(hilo_context *context, const hilo_problem *problem,
                                  struct choice *choice, hilo_error *error)
{
    choice->threads = 1;
    choice->memory = context->options.memory ? context->options.memory : UINT64_MAX;
    choice->memory_reason = "memory option";
    if (is_small(context, problem))
        return HILO_OK;
    TRY(context_machine(context, &choice->machine, error));
    const hilo_topology *topology = machine_topology(choice->machine);
    choice->threads = topology->threads;
    choice->memory = topology->memory;
    choice->memory_reason = topology->memory_reason;
    return HILO_OK;
}

static u128 memory_for(const hilo_context *context, const hilo_problem *problem,
                       const struct choice *choice)
{
    if (choice->options.kernel == HILO_KERNEL_REFERENCE)
        return reference_memory(problem->count);
    const unsigned threads = is_small(context, problem) ? 1 : choice->threads;
    return table_plan(context, problem, choice->options.kernel, threads).memory;
}

/* How many of the problem's first candidates fit. Fewer may need narrower cells too. */
static uint64_t largest_fitting_count(const hilo_context *context, const hilo_problem *problem,
                                      const struct choice *choice)
{
    hilo_problem part = {.spec = problem->spec,
                         .cost_step = problem->cost_step,
                         .weight_before = problem->weight_before};
    uint64_t fits = 0;
    uint64_t too_many = problem->count;
    while (too_many - fits > 1) {
        part.count = fits + (too_many - fits) / 2;
        part.spec.to = part.spec.from + part.count - 1;
        part.value_bound = bound_values(&part);
        if (memory_for(context, &part, choice) <= choice->memory)
            fits = part.count;
        else
            too_many = part.count;
    }
    return fits;
}

static hilo_status check_fit(const hilo_context *context, const hilo_problem *problem,
                             const struct choice *choice, u128 needed, hilo_error *error)
{
    if (needed > choice->memory)
        return FAIL(error, HILO_NO_MEMORY,
                    "a table of %" PRIu64 " candidates needs %s of memory, and %s is available "
                    "(%s); the largest n that fits is %" PRIu64,
                    problem->count, size_text(needed).text, size_text(choice->memory).text,
                    choice->memory_reason, largest_fitting_count(context, problem, choice));
    return bound_check_table(problem, error);
}

/* Leaves the plan in the context, even if it does not fit. */
static hilo_status choose(hilo_context *context, const hilo_problem *problem,
                          const hilo_solve_options *options, struct choice *choice,
                          hilo_error *error)
{
    *choice = (struct choice){0};
    TRY(sized_copy(&choice->options, sizeof choice->options, options, "hilo_solve_options", error));
    TRY(choose_kernel(problem, &choice->options, error));
    const hilo_kernel kernel = choice->options.kernel;
    hilo_summary *plan = &context->plan;
    *plan = summary_start(problem, kernel);
    if (kernel == HILO_KERNEL_BUDGET) {
        plan->memory = budget_memory();
        return HILO_OK;
    }

    TRY(find_resources(context, problem, choice, error));
    if (kernel == HILO_KERNEL_REFERENCE) {
        const u128 needed = reference_memory(problem->count);
        plan->cell_bits = 64;
        plan->memory = saturate_to_u64(needed);
        return check_fit(context, problem, choice, needed, error);
    }
    choice->table = table_plan(context, problem, kernel, choice->threads);
    table_describe(&choice->table, context->options.isa, plan);
    return check_fit(context, problem, choice, choice->table.memory, error);
}

hilo_status hilo_plan(hilo_context *context, const hilo_problem *problem,
                      const hilo_solve_options *options, const hilo_summary **plan,
                      hilo_error *error)
{
    struct choice choice;
    const hilo_status status = choose(context, problem, options, &choice, error);
    *plan = status == HILO_OK || status == HILO_NO_MEMORY ? &context->plan : NULL;
    return status;
}

hilo_status hilo_solve(hilo_context *context, const hilo_problem *problem,
                       const hilo_solve_options *options, hilo_solution **solution,
                       hilo_error *error)
{
    struct choice choice;
    *solution = NULL;
    TRY(choose(context, problem, options, &choice, error));
    switch (choice.options.kernel) {
    case HILO_KERNEL_BUDGET:
        return budget_solve(problem, solution, error);
    case HILO_KERNEL_REFERENCE:
        return reference_solve(problem, &context->options, solution, error);
    default:
        return table_solve(context, choice.machine, problem, &choice.table, choice.options.slack,
                           solution, error);
    }
}
