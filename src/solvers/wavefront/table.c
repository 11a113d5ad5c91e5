#include "solvers/wavefront/table.h"

#include "base/monitor.h"
#include "solvers/wavefront/tiles/resident.h"
#include "solvers/wavefront/wavefront.h"

#include <stdlib.h>

struct table_solution {
    hilo_solution base;
    struct resident table;
    hilo_placement placement;
};

struct table_plan table_plan(const hilo_context *context, const hilo_problem *problem,
                             hilo_kernel kernel, unsigned threads)
{
    size_t side = context->tile_side;
    if (side == 0)
        side = wavefront_tile_side(problem->count, problem->spec.objective, kernel, threads);
    struct table_plan plan = {
        .kernel = kernel,
        .shape = kernel_shape_for(problem, kernel, context->options.isa, side),
    };
    const struct grid *grid = &plan.shape.grid;
    /* No diagonal has more tiles than the first, and only those from the third on have parts. */
    const bool has_parts = plan.shape.kernel->try_far_part && grid->tiles > 2;
    const u128 most_tasks = has_parts ? (u128)(grid->tiles - 2) * MAX_TILE_PARTS : grid->tiles;
    plan.threads = (unsigned)MIN(threads, most_tasks);
    plan.memory = saturating_add(saturating_add(resident_memory(grid), recurrence_memory(grid)),
                                 wavefront_memory(&plan.shape, plan.threads));
    return plan;
}

void table_describe(const struct table_plan *plan, hilo_isa isa, hilo_summary *summary)
{
    summary->isa = plan->kernel == HILO_KERNEL_KNUTH ? HILO_ISA_PORTABLE : isa;
    summary->threads = plan->threads;
    summary->cell_bits = (uint32_t)plan->shape.grid.cell_bytes * 8;
    summary->memory = saturate_to_u64(plan->memory);
}

static hilo_status copy_cells(hilo_solution *solution, uint64_t from, uint64_t to, size_t rows,
                              size_t columns, int64_t *cells, hilo_error *error)
{
    (void)error;
    const uint64_t first = solution->problem->spec.from;
    resident_copy(&((struct table_solution *)solution)->table, from - first, to - first, rows,
                  columns, cells);
    return HILO_OK;
}

static void destroy(hilo_solution *solution)
{
    resident_free(&((struct table_solution *)solution)->table);
    free(solution);
}

static hilo_status fill(struct table_solution *self, struct wavefront *wavefront, hilo_error *error)
{
    struct resident *table = &self->table;
    TRY(resident_init(table, &wavefront->recurrence->shape.grid, wavefront->machine,
                      wavefront->threads, error));
    wavefront->source = &table->source;
    wavefront->row_node = table->row_node;
    if (wavefront->recurrence->shape.kernel->try_far_part && wavefront->threads > 1)
        wavefront->order.workers = wavefront->threads;
    struct wavefront_report report;
    TRY(wavefront_run(wavefront, &report, error));

    hilo_summary *summary = &self->base.summary;
    summary->threads = report.team.threads;
    summary->sum = value_from_u128(report.sum);
    summary->split_share = report.split_share;
    if (wavefront->machine) {
        arena_measure(wavefront->machine, table->arenas, table->nodes, table->node_shares,
                      &self->placement);
        self->placement.pinned = report.team.pinned;
        summary->placement = &self->placement;
    }
    return HILO_OK;
}

hilo_status table_solve(const hilo_context *context, const struct machine *machine,
                        const hilo_problem *problem, const struct table_plan *plan, uint64_t slack,
                        hilo_solution **solution, hilo_error *error)
{
    static const struct solution_ops ops = {.copy = copy_cells, .destroy = destroy};
    const double start = monotonic_seconds();
    struct table_solution *self = calloc(1, sizeof *self);
    if (!self)
        return FAIL_ALLOCATION(error);
    solution_init(&self->base, &ops, problem, plan->kernel);
    table_describe(plan, context->options.isa, &self->base.summary);

    struct recurrence recurrence;
    struct wavefront wavefront = {.recurrence = &recurrence,
                                  .options = &context->options,
                                  .machine = machine,
                                  .threads = plan->threads};
    hilo_status status = recurrence_init(&recurrence, problem, &plan->shape, slack, error);
    if (status == HILO_OK)
        status = fill(self, &wavefront, error);
    recurrence_free(&recurrence);
    if (status != HILO_OK) {
        hilo_solution_destroy(&self->base);
        return status;
    }
    self->base.summary.seconds = monotonic_seconds() - start;
    *solution = &self->base;
    return HILO_OK;
}
