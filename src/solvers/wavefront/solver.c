/* The wavefront as a solver: joins a kernel to the tiles, in memory or in a store. */
#include "base/error.h"
#include "solvers/wavefront/plan.h"
#include "solvers/wavefront/tiles/resident.h"
#include "solvers/wavefront/tiles/spill.h"
#include "solvers/wavefront/wavefront.h"

#include <stdlib.h>

struct table {
    hilo_solution base;
    struct resident tiles;
    struct placement placement;
};

static double estimate_pruned(const struct job *job)
{
    const double count = (double)job->problem->count;
    return count * count * 0.55e-9 / job->summary.threads;
}

static u128 table_memory(const struct wavefront_plan *plan)
{
    const struct grid *grid = &plan->shape.grid;
    return saturating_add(saturating_add(resident_memory(grid), recurrence_memory(grid)),
                          wavefront_memory(&plan->shape, plan->threads, 0));
}

static u128 plan_table(struct job *job)
{
    const struct wavefront_plan plan = wavefront_plan(job, first_packing(job));
    job->summary.isa = plan.shape.isa;
    job->summary.threads = plan.threads;
    job->summary.cell_bits = shape_value_bits(&plan.shape);
    return table_memory(&plan);
}

/* Gives the wavefront the job's problem, options and machine, and notes the run in a summary. */
static hilo_status run(const struct job *job, struct wavefront wavefront, hilo_summary *summary,
                       struct wavefront_report *report, hilo_error *error)
{
    wavefront.options = job->options;
    wavefront.machine = job->machine;
    TRY(wavefront_run(&wavefront, report, error));
    summary->threads = report->team.threads;
    summary->sum = value_from_u128(report->sum);
    summary->split_share = report->split_share;
    return HILO_OK;
}

static hilo_status copy_cells(hilo_solution *solution, uint64_t from, uint64_t to, size_t rows,
                              size_t columns, int64_t *cells, hilo_error *error)
{
    struct resident *tiles = &((struct table *)solution)->tiles;
    const size_t top = from - solution->problem->spec.from;
    const size_t left = to - solution->problem->spec.from;
    return tiles_copy(&tiles->source, &tiles->grid, (struct span){top, top + rows},
                      (struct span){left, left + columns}, cells, error);
}

static void destroy(hilo_solution *solution)
{
    resident_free(&((struct table *)solution)->tiles);
    free(((struct table *)solution)->placement.node_shares);
}

static hilo_status fill_table(struct table *self, const struct job *job,
                              const struct recurrence *recurrence, struct wavefront_report *report,
                              hilo_error *error)
{
    struct resident *tiles = &self->tiles;
    const unsigned threads = job->summary.threads;
    TRY(resident_init(tiles, &recurrence->shape.grid, job->machine, threads, error));
    const struct wavefront wavefront = {
        .recurrence = recurrence,
        .source = &tiles->source,
        .threads = threads,
        .row_node = tiles->homes.row_node,
        .order.workers = recurrence->shape.tries_every_split && threads > 1 ? threads : 0,
    };
    TRY(run(job, wavefront, &self->base.summary, report, error));
    if (job->machine) {
        TRY(arena_measure(job->machine, tiles->homes.arenas, tiles->nodes, &self->placement,
                          error));
        self->placement.report.pinned = report->team.pinned;
        self->base.summary.placement = &self->placement.report;
    }
    return HILO_OK;
}

static hilo_status try_shape(struct table *self, const struct job *job,
                             const struct kernel_shape *shape, struct wavefront_report *report,
                             hilo_error *error)
{
    struct recurrence recurrence;
    hilo_status status = recurrence_init(&recurrence, job->problem, shape, job->slack, error);
    if (status == HILO_OK)
        status = fill_table(self, job, &recurrence, report, error);
    recurrence_free(&recurrence);
    return status;
}

static hilo_status solve(const struct job *job, hilo_solution **solution, hilo_error *error)
{
    static const struct solution_ops ops = {.copy = copy_cells, .destroy = destroy};
    TRY(solution_create(sizeof(struct table), &ops, job->problem, &job->summary, solution, error));
    struct table *self = (struct table *)*solution;
    struct wavefront_plan plan = wavefront_plan(job, first_packing(job));
    struct wavefront_report report = {0};
    const hilo_status status = try_shape(self, job, &plan.shape, &report, error);
    if (!report.outgrown)
        return status;
    resident_free(&self->tiles);
    plan = wavefront_plan(job, PACK_FLAT);
    self->base.summary.memory = saturate_to_u64(table_memory(&plan));
    TRY(check_wider_cells(job, table_memory(&plan), error));
    return try_shape(self, job, &plan.shape, &report, error);
}

static u128 plan_store(struct job *job, const struct layout *layout)
{
    const struct wavefront_plan plan = wavefront_plan(job, PACK_NOTHING);
    const struct spill_plan spill =
        spill_plan(job->problem, &plan.shape, layout, plan.threads, job->memory);
    job->summary.threads = spill.threads;
    job->summary.memory = saturate_to_u64(spill.memory);
    return spill.least_memory;
}

static hilo_status spill_table(struct job *job, const struct spill_plan *plan,
                               const struct recurrence *recurrence, struct tile_source *source,
                               struct placement *placement, hilo_error *error)
{
    const struct homes *homes = spill_homes(source);
    const struct wavefront wavefront = {.recurrence = recurrence,
                                        .source = source,
                                        .threads = plan->threads,
                                        .row_node = homes->row_node,
                                        .order = spill_order(plan)};
    struct wavefront_report report;
    TRY(run(job, wavefront, &job->summary, &report, error));
    placement->report.pinned = report.team.pinned;
    return arena_measure(job->machine, homes->arenas, homes->count, placement, error);
}

static hilo_status fill_store(struct job *job, struct writer *writer, struct placement *placement,
                              hilo_error *error)
{
    const struct wavefront_plan plan = wavefront_plan(job, PACK_NOTHING);
    const struct spill_plan spill =
        spill_plan(job->problem, &plan.shape, &writer->manifest.layout, plan.threads, job->memory);
    struct recurrence recurrence;
    struct tile_source *source = NULL;
    hilo_status status = recurrence_init(&recurrence, job->problem, &plan.shape, job->slack, error);
    if (status == HILO_OK)
        status = spill_create(&spill, &recurrence, writer, job->machine, &source, error);
    if (status == HILO_OK)
        status = spill_table(job, &spill, &recurrence, source, placement, error);
    spill_destroy(source);
    recurrence_free(&recurrence);
    return status;
}

static hilo_status check_knuth(const hilo_problem *problem, hilo_error *error)
{
    return problem_check_prices(problem, "knuth", true, error);
}

/* The bounds for the worst case take both sides of a guess to pay the same. */
static hilo_status check_pruned(const hilo_problem *problem, hilo_error *error)
{
    return problem_check_prices(problem, "pruned", problem->spec.objective == HILO_EXPECTED, error);
}

#define WAVEFRONT                                                                                  \
    .plan = plan_table, .solve = solve, .plan_store = plan_store, .fill_store = fill_store

const struct solver cubic_solver = {WAVEFRONT};
const struct solver knuth_solver = {WAVEFRONT, .check = check_knuth};
const struct solver pruned_solver = {WAVEFRONT, .check = check_pruned, .estimate = estimate_pruned};
