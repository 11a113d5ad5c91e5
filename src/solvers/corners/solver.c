/* The corners as a solver: forecasts a run, and keeps its table or streams it into a store. */
#include "solvers/corners/forecast.h"
#include "store/compact_writer.h"
#include "store/vectors.h"

#include <math.h>
#include <stdlib.h>

#define MAX_CANDIDATES INT32_MAX
#define MAX_MEMORY (UINT64_C(1) << 44) /* bounds the table of pages */

enum {
    FIXED_BYTES = 512 << 10, /* for each thread */
    SWEPT_CORNER_BYTES = 20, /* as it is found, with its share of the offers */
    SWEPT_POST_BYTES = 60,
    COLUMN_BYTES = 24
};

struct table {
    struct corner_solution corners;
    struct allowance allowance;
    struct region region;
    struct placement placement;
};

static hilo_status check(const hilo_problem *problem, hilo_error *error)
{
    if (problem->spec.objective != HILO_WORST)
        return FAIL(error, HILO_INVALID,
                    "only a worst-case table is fixed by its corners, not one of expected costs");
    TRY(problem_check_prices(problem, "corners", false, error));
    if (problem->count > MAX_CANDIDATES)
        return FAIL(error, HILO_INVALID, "the corners kernel takes at most %d candidates",
                    MAX_CANDIDATES);
    return bound_check_table(problem, error);
}

static struct line line_of(const hilo_problem *problem)
{
    const enum trend trend = corner_trend(problem);
    const size_t guesses = corner_posts(problem) - 1;
    if (trend == TREND_FALLING)
        return (struct line){problem, trend, guesses, problem->spec.from + guesses - 1, -1, 0, 0};
    struct line line = {problem, trend, guesses, problem->spec.from, 1, 0, 0};
    line.tier = tier_of(&line);
    return line;
}

static double expected_corners(const struct job *job)
{
    const struct forecast *forecast = &job->forecast;
    const double scale = (double)job->problem->count / (double)MAX(forecast->count, 1);
    return forecast->corners * pow(scale, forecast->power);
}

static double estimate(const struct job *job)
{
    const double share = 1.0 / job->summary.threads;
    const struct line line = line_of(job->problem);
    if (line.trend != TREND_MIXED)
        return expected_corners(job) * 15e-9 * share;
    if (line.tier) /* whose forecast is often twice too high */
        return expected_corners(job) * 70e-9 * share;
    /* The last stages of a sweep have work for few threads. */
    return expected_corners(job) * 170e-9 * (share + 0.1);
}

/* `streamed` if columns may leave memory. */
static u128 plan_memory(struct job *job, bool streamed)
{
    const struct line line = line_of(job->problem);
    const bool mixed = line.trend == TREND_MIXED;
    job->summary.threads = job->threads;
    job->summary.cell_bits = bound_cell_bits(job->problem->value_bound);
    const double bytes_each = job->summary.cell_bits / 4.0 + (mixed ? SWEPT_CORNER_BYTES : 0);
    if (job->forecast.corners == 0)
        job->forecast = forecast_corners(line, bytes_each, job->memory);
    const double share = streamed && !mixed ? job->forecast.kept_share : 1;
    return (u128)(expected_corners(job) * share * bytes_each) +
           (u128)line.guesses * (mixed ? SWEPT_POST_BYTES : COLUMN_BYTES) +
           (u128)job->threads * FIXED_BYTES;
}

static u128 plan(struct job *job)
{
    return plan_memory(job, false);
}

static struct corner_run run_of(const struct job *job)
{
    return (struct corner_run){.line = line_of(job->problem),
                               .team = {.machine = job->machine,
                                        .options = job->options,
                                        .threads = job->summary.threads,
                                        .unit = "corners",
                                        .expected = expected_corners(job)},
                               .grain = job->tile_side ? job->tile_side : USUAL_GRAIN};
}

static hilo_status fill(struct corner_run *run, struct region *region, hilo_summary *summary,
                        hilo_error *error)
{
    TRY(run_start(run, region, error));
    TRY(find_corners(run, error));
    summary->corners = builder_steps(&run->table);
    if (run->line.trend == TREND_MIXED)
        TRY(fold_levels(run, error));
    const double guesses = (double)run->line.guesses;
    const double all_splits = guesses * (guesses + 1) * (guesses + 2) / 6;
    summary->split_share = (double)run->splits < all_splits ? (double)run->splits / all_splits : 1;
    summary->sum = value_from_u128(run->sum);
    summary->threads = run->team.report.threads;
    summary->memory = region->allowance->peak;
    return HILO_OK;
}

static void destroy(hilo_solution *solution)
{
    region_clear(&((struct table *)solution)->region);
    free(((struct table *)solution)->placement.node_shares);
    corners_destroy(solution);
}

static hilo_status solve(const struct job *job, hilo_solution **solution, hilo_error *error)
{
    static const struct solution_ops ops = {.copy = corners_copy,
                                            .guess = corners_guess,
                                            .next_guess = corners_next_guess,
                                            .destroy = destroy};
    TRY(solution_create(sizeof(struct table), &ops, job->problem, &job->summary, solution, error));
    struct table *self = (struct table *)*solution;
    self->allowance = ALLOWANCE(job->machine, MIN(job->memory, MAX_MEMORY));
    self->region.allowance = &self->allowance;
    struct corner_run run = run_of(job);
    TRY(fill(&run, &self->region, &(*solution)->summary, error));
    self->corners.table =
        (struct corner_table){run.table.lists, run.line.guesses + 1, run.line.trend};
    if (job->machine) {
        TRY(arena_measure(job->machine, self->region.arenas, self->region.count, &self->placement,
                          error));
        self->placement.report.pinned = run.team.report.pinned;
        (*solution)->summary.placement = &self->placement.report;
    }
    return HILO_OK;
}

static u128 plan_store(struct job *job, const struct layout *layout)
{
    const u128 steps = plan_memory(job, true);
    job->summary.threads = compact_writer_threads(layout, job->threads, job->memory);
    const u128 writing = compact_writer_memory(layout, job->summary.threads);
    const u128 vectors = vectors_memory(job->problem);
    job->summary.memory = saturate_to_u64(MAX(steps + writing, vectors));
    job->summary.corners = (uint64_t)expected_corners(job);
    return MAX(steps + compact_writer_memory(layout, 1), vectors);
}

struct stream {
    struct corner_run run;
    struct compact_writer writer;
};

static hilo_status drain(void *user, uint64_t *drained, hilo_error *error)
{
    struct stream *stream = user;
    const struct builder *table = &stream->run.table;
    return compact_writer_add(&stream->writer, &table->lists, builder_steps(table), drained, error);
}

static hilo_status fill_store(struct job *job, struct writer *writer, struct placement *placement,
                              hilo_error *error)
{
    struct stream stream = {.run = run_of(job)};
    stream.run.drain = drain;
    stream.run.user = &stream;
    const u128 writing = compact_writer_memory(&writer->manifest.layout, job->summary.threads);
    struct allowance allowance = ALLOWANCE(job->machine, MIN(job->memory, MAX_MEMORY));
    allowance.held = (uint64_t)writing;
    struct region region = {.allowance = &allowance};
    hilo_status status = compact_writer_open(&stream.writer, writer, &stream.run.team, error);
    if (status == HILO_OK)
        status = fill(&stream.run, &region, &job->summary, error);
    if (status == HILO_OK)
        status = compact_writer_finish(&stream.writer, &stream.run.table.lists, error);
    placement->report.pinned = stream.run.team.report.pinned;
    compact_writer_close(&stream.writer);
    region_clear(&region);
    return status;
}

const struct solver corners_solver = {.check = check,
                                      .estimate = estimate,
                                      .plan = plan,
                                      .solve = solve,
                                      .stores_corners = true,
                                      .plan_store = plan_store,
                                      .fill_store = fill_store};
