/* Estimates a run by rehearsing it on evenly spaced candidates, twice as many each time. They keep
 * the shape of the costs, and the rehearsal meets this very machine. */
#include "api/context.h"
#include "base/monitor.h"
#include "base/sized.h"
#include "problem/bound.h"
#include "solvers/solvers.h"
#include "store/copy.h"

#include <math.h>
#include <stdlib.h>

#define ENOUGH_SECONDS 0.4

enum {
    FIRST_COUNT = 512,
    BYTES_PER_FILE = 2048 /* half of a usual block */
};

struct figures {
    double solving, writing; /* seconds */
    double bytes;
};

struct rehearsal {
    struct job whole;
    const hilo_store_info *store; /* its plan; NULL for a table in memory */
    struct figures measured;
    double growth;   /* of the solving time, up to the whole */
    double widening; /* of a stored cell */
};

static hilo_status thin_out(const hilo_problem *whole, uint64_t step, hilo_problem **part,
                            hilo_error *error)
{
    const size_t count = whole->count / step;
    uint64_t *numbers = malloc(2 * count * sizeof *numbers);
    if (!numbers)
        return FAIL_ALLOCATION(error);
    for (size_t k = 0; k < count; k++) {
        const uint64_t position = whole->spec.from + k * step + step - 1;
        numbers[k] = (uint64_t)MIN(problem_cost(whole, position), INT64_MAX);
        numbers[count + k] = (uint64_t)problem_weight(whole, position, position);
    }
    numbers[count] = MAX(numbers[count], 1);
    const bool weighted = whole->spec.weights;
    const hilo_problem_spec spec = {.size = sizeof spec,
                                    .to = count,
                                    .costs = numbers,
                                    .weights = weighted ? numbers + count : NULL,
                                    .objective = whole->spec.objective,
                                    .rules = whole->spec.rules,
                                    .lower_overhead = whole->spec.lower_overhead,
                                    .higher_overhead = whole->spec.higher_overhead};
    const hilo_status status = hilo_problem_create(&spec, part, error);
    free(numbers);
    return status;
}

/* Into a folder that only counts. */
static hilo_status write_store(struct rehearsal *self, struct job *job, hilo_solution *table,
                               hilo_error *error)
{
    const hilo_problem *problem = job->problem;
    _Atomic uint64_t bytes = 0;
    struct writer writer = {
        .folder = {.descriptor = -1, .path = (char[]){"."}, .tally = &bytes},
        .manifest = {.format = HILO_STORE_FORMAT,
                     .from = 1,
                     .rules = problem->spec.rules,
                     .layout = {problem->count, MIN(self->store->chunk, problem->count),
                                bound_cell_bits(problem->value_bound) / 8,
                                form_for(self->store->layout, problem->spec.objective),
                                .trend = corner_trend(problem)}}};
    struct copy copy = copy_for(job, &writer, writer.manifest.layout, table);
    copy.memory -= MIN(copy.memory, table->summary.memory);
    if (copy.layout.form == FORM_CORNERS) {
        struct placement placement = {0};
        const double start = monotonic_seconds();
        TRY(solver_of(job)->fill_store(job, &writer, &placement, error));
        self->measured.solving = monotonic_seconds() - start;
    }
    const double start = monotonic_seconds();
    if (copy.layout.form != FORM_CORNERS)
        TRY(copy_write(&copy, NULL, error));
    copy.layout = manifest_guesses(&writer.manifest);
    if (self->store->guesses)
        TRY(copy_write(&copy, NULL, error));
    self->measured.writing = monotonic_seconds() - start;
    self->measured.bytes = (double)bytes;
    return HILO_OK;
}

/* A table of cells takes time in step with its memory, and n times that if every split is tried. */
static double growth_of(const struct job *whole, const struct job *part, const hilo_summary *run)
{
    if (whole->forecast.corners > 0)
        return solver_of(whole)->estimate(whole) / solver_of(part)->estimate(part);
    const double scale = (double)whole->problem->count / (double)part->problem->count;
    return (double)whole->summary.memory / (double)part->summary.memory *
           (run->split_share > 0.99 ? scale : 1);
}

static hilo_status rehearse(struct rehearsal *self, const hilo_problem *part, hilo_error *error)
{
    struct job job = self->whole;
    job.problem = part;
    job.forecast = (struct forecast){0};
    job.automatic = false;
    hilo_solution *table = NULL;
    TRY(solvers_plan(&job, error));
    TRY(solvers_run(&job, &table, error));
    self->measured = (struct figures){.solving = table->summary.seconds};
    self->growth = growth_of(&self->whole, &job, &table->summary);
    self->widening = (double)self->whole.summary.cell_bits / job.summary.cell_bits;
    const hilo_status status = self->store ? write_store(self, &job, table, error) : HILO_OK;
    hilo_solution_destroy(table);
    return status;
}

static hilo_status estimate(struct rehearsal *self, struct figures *whole, hilo_error *error)
{
    const uint64_t all = self->whole.problem->count;
    double earlier_bytes = 0;
    double earlier_scale = 2 * (double)all;
    for (uint64_t wanted = FIRST_COUNT;; wanted *= 2) {
        const uint64_t step = divide_up(all, wanted);
        hilo_problem *part;
        TRY(thin_out(self->whole.problem, step, &part, error));
        const hilo_status status = rehearse(self, part, error);
        hilo_problem_destroy(part);
        if (status == HILO_NO_MEMORY && wanted > FIRST_COUNT)
            return HILO_OK;
        TRY(status);
        const struct figures measured = self->measured;
        const double scale = (double)step;
        const double power =
            log(measured.bytes / MAX(earlier_bytes, 1)) / log(earlier_scale / scale);
        *whole = (struct figures){measured.solving * self->growth,
                                  measured.writing * scale * scale * self->widening,
                                  measured.bytes * pow(scale, fmin(fmax(power, 1), 2))};
        earlier_bytes = measured.bytes;
        earlier_scale = scale;
        if (step == 1 || measured.solving + measured.writing > ENOUGH_SECONDS)
            return HILO_OK;
    }
}

static hilo_status estimate_for(hilo_context *context, const hilo_problem *problem,
                                hilo_solve_options options, const hilo_store_info *store,
                                struct figures *figures, hilo_error *error)
{
    const hilo_options silent = {.isa = context->options.isa,
                                 .cancel = context->options.cancel,
                                 .user = context->options.user};
    struct rehearsal self = {context_job(context, problem), .store = store};
    options.table = true;
    TRY(solvers_choose(&self.whole, &options, error));
    TRY(bound_check_table(problem, error));
    TRY(context_equip(context, &self.whole, error));
    self.whole.deputy = NULL;
    (void)solvers_plan(&self.whole, NULL); /* it need not fit */
    self.whole.options = &silent;
    TRY(estimate(&self, figures, error));
    if (context->deputy) {
        const double part = self.whole.threads / (double)context->deputy->threads;
        figures->solving *= part;
        figures->writing *= part;
    }
    return HILO_OK;
}

hilo_status hilo_solve_seconds(hilo_context *context, const hilo_problem *problem,
                               const hilo_solve_options *options, double *seconds,
                               hilo_error *error)
{
    hilo_solve_options ours;
    struct figures figures = {0};
    TRY(sized_copy(&ours, sizeof ours, options, "hilo_solve_options", error));
    TRY(estimate_for(context, problem, ours, NULL, &figures, error));
    *seconds = figures.solving;
    return HILO_OK;
}

hilo_status hilo_store_estimate(hilo_context *context, const hilo_problem *problem,
                                const hilo_store_options *options, double *seconds, uint64_t *bytes,
                                hilo_error *error)
{
    const hilo_store_info *plan;
    const hilo_status status = hilo_store_plan(context, problem, options, &plan, error);
    if (!plan)
        return status;
    hilo_store_options ours;
    TRY(sized_copy(&ours, sizeof ours, options, "hilo_store_options", error));
    const hilo_solve_options solving = {.kernel = plan->summary->kernel, .slack = ours.slack};
    struct figures figures = {0};
    TRY(estimate_for(context, problem, solving, plan, &figures, error));
    *seconds = figures.solving + figures.writing;
    *bytes = (uint64_t)figures.bytes + plan->chunks * BYTES_PER_FILE;
    return HILO_OK;
}
