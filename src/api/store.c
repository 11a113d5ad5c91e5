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
#include <stdlib.h>

enum {
    SQUARE_CHUNK = 1024,
    CORNER_CHUNK = 512
};

struct store_run {
    struct job job;
    hilo_store_options options;
    struct manifest manifest;
    u128 least_memory;
    struct placement placement;
};

static enum chunk_form form_of(const struct store_run *run)
{
    return form_for(run->options.layout, run->job.problem->spec.objective);
}

/* Whether the solver writes the store itself. */
static bool is_streamed(const struct store_run *run)
{
    const struct solver *solver = solver_of(&run->job);
    return solver->fill_store && solver->stores_corners == (form_of(run) == FORM_CORNERS);
}

static hilo_status choose_solver(struct store_run *run, hilo_error *error)
{
    const hilo_store_options *options = &run->options;
    if ((unsigned)options->layout > HILO_LAYOUT_COMPACT || options->guesses > 1)
        return FAIL(error, HILO_INVALID, "unknown layout %d, or guesses is neither 0 nor 1",
                    (int)options->layout);
    const bool corners = form_of(run) == FORM_CORNERS;
    if (corners && (run->job.problem->spec.skips || problem_pays_by_reply(run->job.problem)))
        return FAIL(error, HILO_INVALID,
                    "a worst case with skips or overheads by reply has only the dense layout");
    const hilo_solve_options wanted = {.kernel = corners && options->kernel == HILO_KERNEL_AUTO
                                                     ? HILO_KERNEL_CORNERS
                                                     : options->kernel,
                                       .table = true,
                                       .slack = options->slack};
    TRY(solvers_choose(&run->job, &wanted, error));
    if (corners && !is_streamed(run))
        return FAIL(error, HILO_INVALID,
                    "a compact store of the worst case needs the corners kernel, not %s",
                    kernel_names[wanted.kernel]);
    return HILO_OK;
}

/* Checks the arguments, and picks the solver. */
static hilo_status start_run(struct store_run *run, hilo_context *context,
                             const hilo_problem *problem, const hilo_store_options *options,
                             hilo_error *error)
{
    *run =
        (struct store_run){.job = context_job(context, problem), .placement.report.policy = "none"};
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
    run->manifest = (struct manifest){.format = HILO_STORE_FORMAT,
                                      .kernel = job->summary.kernel,
                                      .slack = job->slack,
                                      .layout = {.count = problem->count,
                                                 .cell_bytes = job->summary.cell_bits / 8,
                                                 .form = form_of(run)}};
    if (form_of(run) == FORM_CORNERS)
        run->manifest.layout.trend = corner_trend(problem);
    return HILO_OK;
}

/* `chunk` is 0 for the default. */
static hilo_status plan_run(struct store_run *run, size_t chunk, hilo_error *error)
{
    struct job *job = &run->job;
    struct layout *layout = &run->manifest.layout;
    layout->side =
        chunk ? chunk
              : MIN(layout->form == FORM_CORNERS ? CORNER_CHUNK : SQUARE_CHUNK, layout->count);
    const struct layout guesses = manifest_guesses(&run->manifest);
    const size_t files = layout_chunk_count(run->options.guesses ? &guesses : layout);
    if (files > MAX_CHUNK_FILES)
        return FAIL(error, HILO_INVALID, "chunks of side %zu make %zu files; the limit is %zu",
                    layout->side, files, MAX_CHUNK_FILES);
    if (is_streamed(run)) {
        run->least_memory = solver_of(job)->plan_store(job, layout);
    } else {
        run->least_memory = (u128)job->summary.memory + copy_memory(layout);
        job->summary.memory = saturate_to_u64(run->least_memory);
    }
    if (run->options.guesses) {
        /* Half of the memory is for the threads, and the rest for reading the store. */
        const u128 guessing = vectors_memory(job->problem) + 2 * (u128)copy_memory(&guesses) +
                              2 * (u128)copy_memory(layout);
        run->least_memory = MAX(run->least_memory, round_up((uint64_t)guessing, MEBIBYTE));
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
                size_text(run->job.memory).text, run->job.memory_reason);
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
                                            .layout = run.options.layout,
                                            .guesses = run.options.guesses};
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
    struct copy copy = copy_for(job, writer, writer->manifest.layout, table);
    copy.memory -= MIN(copy.memory, table->summary.memory);
    const hilo_status status = copy_write(&copy, writer->sound, error);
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
        TRY(solver_of(job)->fill_store(job, writer, &run->placement, error));
    else
        TRY(solve_and_copy(job, writer, error));
    return writer_finish(writer, value_to_u128(job->summary.sum), error);
}

/* The opened store reports the run that has just filled it. */
static void describe_run(const struct store_run *run, const struct writer *writer,
                         struct reader *reader)
{
    reader->placement = run->placement;
    const uint64_t corners = reader->solution.summary.corners;
    reader->solution.summary = run->job.summary;
    reader->solution.summary.corners = corners;
    reader->solution.summary.kernel = writer->manifest.kernel;
    reader->solution.summary.placement = &reader->placement.report;
    reader->info.chunks_reused = writer->sound_count;
    reader->info.guesses |= run->options.guesses;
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
    if (status == HILO_OK)
        status = hilo_store_open(context, path, solution, error);
    if (status == HILO_OK && run.options.guesses) {
        struct copy copy =
            copy_for(&run.job, &writer, manifest_guesses(&writer.manifest), *solution);
        status = writer_add_guesses(&writer, &copy, error);
    }
    run.job.summary.seconds = monotonic_seconds() - start;
    if (status == HILO_OK) {
        describe_run(&run, &writer, (struct reader *)*solution);
    } else {
        free(run.placement.node_shares);
        hilo_solution_destroy(*solution);
        *solution = NULL;
    }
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
    struct job job = context_job(context, solution->problem);
    TRY(context_equip(context, &job, error));
    struct team team = {.machine = job.machine, .options = job.options, .threads = job.threads};
    return verify_store((struct reader *)solution, &choice, &team, job.memory, error);
}

hilo_status hilo_store_verify_seconds(hilo_context *context, hilo_solution *solution,
                                      double *seconds, hilo_error *error)
{
    if (!solution_is_reader(solution))
        return FAIL(error, HILO_INVALID, "only a stored table can be verified");
    const hilo_topology *topology;
    TRY(hilo_context_topology(context, &topology, error));
    TRY(verify_seconds((struct reader *)solution, seconds, error));
    *seconds /= topology->threads;
    return HILO_OK;
}
