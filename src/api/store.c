/* Plans a store, has a solver fill it, and opens it. */
#include "api/context.h"
#include "base/monitor.h"
#include "base/names.h"
#include "base/sized.h"
#include "base/text.h"
#include "problem/bound.h"
#include "solvers/solvers.h"
#include "store/vectors.h"
#include "store/verify/verify.h"

#include <inttypes.h>

enum {
    DENSE_CHUNK = 1024,
    COMPACT_CHUNK = 512
};

struct store_run {
    struct job job;
    hilo_store_options options;
    struct manifest manifest;
    u128 least_memory;
    bool pinned;
};

/* Whether the solver writes the store itself. */
static bool is_streamed(const struct store_run *run)
{
    return solver_of(&run->job)->fill_store && solver_of(&run->job)->layout == run->options.layout;
}

static hilo_status choose_solver(struct store_run *run, hilo_error *error)
{
    const hilo_store_options *options = &run->options;
    if ((unsigned)options->layout > HILO_LAYOUT_COMPACT || options->reserved != 0)
        return FAIL(error, HILO_INVALID, "unknown layout %d, or a reserved field that is not 0",
                    (int)options->layout);
    const bool compact = options->layout == HILO_LAYOUT_COMPACT;
    const hilo_solve_options wanted = {.kernel = compact && options->kernel == HILO_KERNEL_AUTO
                                                     ? HILO_KERNEL_CORNERS
                                                     : options->kernel,
                                       .table = true,
                                       .slack = options->slack};
    TRY(solvers_choose(&run->job, &wanted, error));
    if (compact && !is_streamed(run))
        return FAIL(error, HILO_INVALID, "a compact store needs the corners kernel, not %s",
                    kernel_names[wanted.kernel]);
    return HILO_OK;
}

/* Checks the arguments, and picks the solver. */
static hilo_status start_run(struct store_run *run, hilo_context *context,
                             const hilo_problem *problem, const hilo_store_options *options,
                             hilo_error *error)
{
    *run = (struct store_run){.job = context_job(context, problem)};
    struct job *job = &run->job;
    TRY(sized_copy(&run->options, sizeof run->options, options, "hilo_store_options", error));
    if (run->options.chunk > HILO_STORE_MAX_CHUNK)
        return FAIL(error, HILO_INVALID, "a chunk's side can be at most %d", HILO_STORE_MAX_CHUNK);
    if (problem->count > HILO_STORE_MAX_CANDIDATES)
        return FAIL(error, HILO_INVALID, "a store holds at most %" PRIu64 " candidates",
                    HILO_STORE_MAX_CANDIDATES);
    TRY(bound_check_table(problem, error));
    TRY(context_equip(context, job, error));
    TRY(choose_solver(run, error));
    job->summary.memory = saturate_to_u64(solver_of(job)->plan(job));
    /* Every exact kernel is to write the same bytes, also one that computes in wider cells. */
    if (!is_streamed(run))
        job->summary.cell_bits = bound_cell_bits(problem->value_bound);
    run->manifest = (struct manifest){
        .format = HILO_STORE_FORMAT,
        .kernel = job->summary.kernel,
        .slack = job->slack,
        .layout = {.count = problem->count, .cell_bytes = job->summary.cell_bits / 8}};
    if (run->options.layout == HILO_LAYOUT_COMPACT) {
        run->manifest.layout.compact = true;
        run->manifest.layout.trend = corner_trend(problem);
    }
    return HILO_OK;
}

/* `chunk` is 0 for the default. */
static hilo_status plan_run(struct store_run *run, size_t chunk, hilo_error *error)
{
    struct job *job = &run->job;
    struct layout *layout = &run->manifest.layout;
    layout->side =
        chunk ? chunk : MIN(layout->compact ? COMPACT_CHUNK : DENSE_CHUNK, layout->count);
    if (layout_chunk_count(layout) > MAX_CHUNK_FILES)
        return FAIL(error, HILO_INVALID, "chunks of side %zu make %zu files; the limit is %zu",
                    layout->side, layout_chunk_count(layout), MAX_CHUNK_FILES);
    if (is_streamed(run)) {
        run->least_memory = solver_of(job)->plan_store(job, layout);
    } else {
        const size_t bytes = layout_chunk_bytes(layout);
        run->least_memory = (u128)job->summary.memory + bytes + codec_memory(bytes);
        job->summary.memory = saturate_to_u64(run->least_memory);
    }
    return HILO_OK;
}

static hilo_status check_memory(const struct store_run *run, hilo_error *error)
{
    if (job_surely_needs(&run->job, run->least_memory) <= run->job.memory)
        return HILO_OK;
    return FAIL(error, HILO_NO_MEMORY,
                "filling this store needs %s %s MiB of memory, and %s is available (%s)",
                run->job.forecast.corners > 0 ? "about" : "at least",
                u128_text((run->least_memory + MEBIBYTE - 1) / MEBIBYTE).text,
                size_text(run->job.memory).text, machine_topology(run->job.machine)->memory_reason);
}

hilo_status hilo_store_plan(hilo_context *context, const hilo_problem *problem,
                            const hilo_store_options *options, const hilo_store_info **plan,
                            hilo_error *error)
{
    struct store_run run;
    *plan = NULL;
    TRY(start_run(&run, context, problem, options, error));
    TRY(plan_run(&run, run.options.chunk, error));
    context->plan = run.job.summary;
    run.manifest.layout.steps = context->plan.corners;
    context->plan.corners = 0;
    context->store_plan = (hilo_store_info){.summary = &context->plan,
                                            .chunk = (uint32_t)run.manifest.layout.side,
                                            .chunks = layout_chunk_count(&run.manifest.layout),
                                            .least_memory = saturate_to_u64(run.least_memory),
                                            .layout = run.options.layout};
    *plan = &context->store_plan;
    return check_memory(&run, error);
}

static hilo_status solve_and_copy(struct job *job, const struct writer *writer, hilo_error *error)
{
    hilo_solution *table = NULL;
    TRY(solvers_run(job, &table, error));
    job->summary.threads = table->summary.threads;
    job->summary.sum = table->summary.sum;
    job->summary.split_share = table->summary.split_share;
    const hilo_status status = writer_copy(writer, table, job->options, error);
    hilo_solution_destroy(table);
    return status;
}

static hilo_status complete(struct store_run *run, struct writer *writer, const char *path,
                            hilo_error *error)
{
    struct job *job = &run->job;
    TRY(writer_open(writer, path, &run->manifest, job->problem, &run->options, job->options,
                    error));
    if (writer->manifest.complete) {
        job->summary.sum = value_from_u128(writer->manifest.sum);
        return HILO_OK;
    }
    if (is_streamed(run))
        TRY(solver_of(job)->fill_store(job, writer, &run->pinned, error));
    else
        TRY(solve_and_copy(job, writer, error));
    return writer_finish(writer, value_to_u128(job->summary.sum), error);
}

/* The opened store reports the run that has just filled it. */
static void describe_run(const struct store_run *run, const struct writer *writer,
                         struct reader *reader)
{
    reader->placement = (hilo_placement){.policy = "none", .pinned = run->pinned};
    const uint64_t corners = reader->solution.summary.corners;
    reader->solution.summary = run->job.summary;
    reader->solution.summary.corners = corners;
    reader->solution.summary.kernel = writer->manifest.kernel;
    reader->solution.summary.placement = &reader->placement;
    reader->info.chunks_reused = writer->sound_count;
}

hilo_status hilo_store_fill(hilo_context *context, const hilo_problem *problem, const char *path,
                            const hilo_store_options *options, hilo_solution **solution,
                            hilo_error *error)
{
    const double start = monotonic_seconds();
    struct store_run run;
    *solution = NULL;
    TRY(start_run(&run, context, problem, options, error));
    TRY(vectors_describe(problem, &run.manifest, error));
    const size_t chunk = run.options.chunk;
    TRY(plan_run(&run, chunk ? chunk : writer_peek_chunk(path, &run.manifest), error));
    TRY(check_memory(&run, error));

    struct writer writer;
    hilo_status status = complete(&run, &writer, path, error);
    run.job.summary.seconds = monotonic_seconds() - start;
    if (status == HILO_OK)
        status = hilo_store_open(context, path, solution, error);
    if (status == HILO_OK)
        describe_run(&run, &writer, (struct reader *)*solution);
    writer_close(&writer);
    return status;
}

hilo_status hilo_store_open(hilo_context *context, const char *path, hilo_solution **solution,
                            hilo_error *error)
{
    const hilo_topology *topology;
    struct reader *reader;
    *solution = NULL;
    TRY(hilo_context_topology(context, &topology, error));
    TRY(reader_open(path, topology->memory, &reader, error));
    *solution = &reader->solution;
    return HILO_OK;
}

const hilo_store_info *hilo_store_describe(const hilo_solution *solution)
{
    return solution_is_reader(solution) ? &((const struct reader *)solution)->info : NULL;
}

hilo_status hilo_store_verify(hilo_context *context, hilo_solution *solution,
                              const hilo_verify_options *options, hilo_error *error)
{
    hilo_verify_options choice;
    TRY(sized_copy(&choice, sizeof choice, options, "hilo_verify_options", error));
    if (!solution_is_reader(solution))
        return FAIL(error, HILO_INVALID, "only a stored table can be verified");
    if (((struct reader *)solution)->manifest.layout.compact) {
        struct job job = context_job(context, solution->problem);
        TRY(context_equip(context, &job, error));
        struct team team = {.machine = job.machine, .options = job.options, .threads = job.threads};
        return verify_corners((struct reader *)solution, &choice, &team, job.memory, error);
    }
    TRY(verify_chunks((struct reader *)solution, &context->options, error));
    return verify_recurrence(solution, &choice, &context->options, error);
}

hilo_status hilo_store_verify_seconds(hilo_context *context, hilo_solution *solution,
                                      double *seconds, hilo_error *error)
{
    if (!solution_is_reader(solution))
        return FAIL(error, HILO_INVALID, "only a stored table can be verified");
    const struct layout *layout = &((struct reader *)solution)->manifest.layout;
    if (!layout->compact)
        return verify_recurrence_seconds(solution, &context->options, seconds, error);
    const hilo_topology *topology;
    TRY(hilo_context_topology(context, &topology, error));
    *seconds = verify_corners_seconds(layout) / topology->threads;
    return HILO_OK;
}
