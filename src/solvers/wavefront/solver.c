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
    hilo_placement placement;
};

static double estimate_pruned(const struct job *job)
{
    const double count = (double)job->problem->count;
    return count * count * 0.55e-9 / job->summary.threads;
}

static u128 plan_table(struct job *job)
{
    const struct wavefront_plan plan = wavefront_plan(job);
    const struct grid *grid = &plan.shape.grid;
    job->summary.isa = plan.shape.isa;
    job->summary.threads = plan.threads;
    job->summary.cell_bits = (uint32_t)grid->cell_bytes * 8;
    return saturating_add(saturating_add(resident_memory(grid), recurrence_memory(grid)),
                          wavefront_memory(&plan.shape, plan.threads));
}

/* Gives the wavefront the job's problem, options and machine, and notes the run in a summary. */
static hilo_status run(const struct job *job, struct wavefront wavefront, hilo_summary *summary,
                       bool *pinned, hilo_error *error)
{
    wavefront.options = job->options;
    wavefront.machine = job->machine;
    struct wavefront_report report;
    TRY(wavefront_run(&wavefront, &report, error));
    summary->threads = report.team.threads;
    summary->sum = value_from_u128(report.sum);
    summary->split_share = report.split_share;
    *pinned = report.team.pinned;
    return HILO_OK;
}

static hilo_status copy_cells(hilo_solution *solution, uint64_t from, uint64_t to, size_t rows,
                              size_t columns, int64_t *cells, hilo_error *error)
{
    (void)error;
    const uint64_t first = solution->problem->spec.from;
    resident_copy(&((struct table *)solution)->tiles, from - first, to - first, rows, columns,
                  cells);
    return HILO_OK;
}

static void destroy(hilo_solution *solution)
{
    resident_free(&((struct table *)solution)->tiles);
}

static hilo_status fill_table(struct table *self, const struct job *job,
                              const struct recurrence *recurrence, hilo_error *error)
{
    struct resident *tiles = &self->tiles;
    const unsigned threads = job->summary.threads;
    TRY(resident_init(tiles, &recurrence->shape.grid, job->machine, threads, error));
    const struct wavefront wavefront = {
        .recurrence = recurrence,
        .source = &tiles->source,
        .threads = threads,
        .row_node = tiles->row_node,
        .order.workers = recurrence->shape.tries_every_split && threads > 1 ? threads : 0,
    };
    bool pinned;
    TRY(run(job, wavefront, &self->base.summary, &pinned, error));
    if (job->machine) {
        arena_measure(job->machine, tiles->arenas, tiles->nodes, tiles->node_shares,
                      &self->placement);
        self->placement.pinned = pinned;
        self->base.summary.placement = &self->placement;
    }
    return HILO_OK;
}

static hilo_status solve(const struct job *job, hilo_solution **solution, hilo_error *error)
{
    static const struct solution_ops ops = {.copy = copy_cells, .destroy = destroy};
    TRY(solution_create(sizeof(struct table), &ops, job->problem, &job->summary, solution, error));
    const struct kernel_shape shape = wavefront_plan(job).shape;
    struct recurrence recurrence;
    hilo_status status = recurrence_init(&recurrence, job->problem, &shape, job->slack, error);
    if (status == HILO_OK)
        status = fill_table((struct table *)*solution, job, &recurrence, error);
    recurrence_free(&recurrence);
    return status;
}

static u128 plan_store(struct job *job, const struct layout *layout)
{
    const struct wavefront_plan plan = wavefront_plan(job);
    const struct spill_plan spill =
        spill_plan(job->problem, &plan.shape, layout, plan.threads, job->memory);
    job->summary.threads = spill.threads;
    job->summary.memory = saturate_to_u64(spill.memory);
    return spill.least_memory;
}

static hilo_status fill_store(struct job *job, struct writer *writer, bool *pinned,
                              hilo_error *error)
{
    const struct wavefront_plan plan = wavefront_plan(job);
    const struct spill_plan spill =
        spill_plan(job->problem, &plan.shape, &writer->manifest.layout, plan.threads, job->memory);
    struct recurrence recurrence;
    struct wavefront wavefront = {
        .recurrence = &recurrence, .threads = spill.threads, .order = spill_order(&spill)};
    hilo_status status = recurrence_init(&recurrence, job->problem, &plan.shape, job->slack, error);
    if (status == HILO_OK)
        status = spill_create(&spill, &recurrence, writer, &wavefront.source, error);
    if (status == HILO_OK)
        status = run(job, wavefront, &job->summary, pinned, error);
    spill_destroy(wavefront.source);
    recurrence_free(&recurrence);
    return status;
}

#define WAVEFRONT                                                                                  \
    .plan = plan_table, .solve = solve, .plan_store = plan_store, .fill_store = fill_store

const struct solver cubic_solver = {WAVEFRONT};
const struct solver knuth_solver = {WAVEFRONT};
const struct solver pruned_solver = {WAVEFRONT, .estimate = estimate_pruned};
