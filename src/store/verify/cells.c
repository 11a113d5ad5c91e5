/* Checks cells against the definition of the game, taking the shorter ranges from the table. If
 * every cell passes, the table is right, by induction on the length. No kernel shares this code.
 *
 * Cells are checked in square patches, and their guesses in runs, so that the two sides of a run
 * are two rectangles of the table. A sample is a patch of one cell. Its sides cross a whole row and
 * column of chunks, so samples go through each run together, and share the chunks that are read. */
#include "store/verify/verify.h"

#include "base/monitor.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <xxhash.h>

enum {
    PATCH = 64,
    RUN = 256,
    SAMPLES_AT_ONCE = 1024,
    SAMPLE_RUN = 1024 /* a chunk's usual side, and at most RUN * PATCH */
};

/* Absolute positions: the ranges from..to with `from` in `rows` and `to` in `columns`. */
struct patch {
    struct span rows;
    struct span columns;
};

struct sample {
    struct patch cell;
    uint64_t least;
    int64_t stored;
    int64_t *left; /* room for a run */
};

struct audit {
    hilo_solution *solution;
    const hilo_problem *problem;
    const hilo_options *options;
    hilo_progress progress;
    uint64_t wrong_to; /* of the fault that `fault` describes; 0 if there is none */
    hilo_error fault;
    int64_t left[PATCH * RUN];  /* by row, then guess */
    int64_t right[RUN * PATCH]; /* by guess, then column */
    int64_t stored[PATCH * PATCH];
    uint64_t least[PATCH][PATCH];
    uint64_t weight_through[PATCH]; /* from the problem's start, for each column */
};

static size_t length(struct span span)
{
    return span.end - span.first;
}

static hilo_status copy(struct audit *audit, struct span rows, struct span columns, int64_t *cells,
                        hilo_error *error)
{
    TRY(monitor_poll(audit->options, &audit->progress, error));
    return hilo_solution_copy(audit->solution, rows.first, columns.first, length(rows),
                              length(columns), cells, error);
}

/* Tries guess k in every range of a row that has it. `right` is NULL if k is the last candidate.
 * The problem fits a table, so 64 bits hold every sum that comes from sound cells. */
static void try_guess(struct audit *audit, struct patch patch, uint64_t from, uint64_t k,
                      uint64_t left, const int64_t *right)
{
    const hilo_problem *problem = audit->problem;
    const uint64_t cost = (uint64_t)problem_cost(problem, k);
    const uint64_t not_paying = (uint64_t)(problem_weight(problem, problem->spec.from, from - 1) +
                                           problem_exempt_weight(problem, k));
    const uint64_t first_to = MAX(MAX(k + 1 - problem_gap(problem), from + 1), patch.columns.first);
    uint64_t *least = audit->least[from - patch.rows.first];
    for (size_t c = first_to - patch.columns.first; c < length(patch.columns); c++) {
        const uint64_t higher = right && right[c] > 0 ? (uint64_t)right[c] : 0;
        const uint64_t value = problem->spec.objective == HILO_WORST
                                   ? cost + MAX(left, higher)
                                   : cost * (audit->weight_through[c] - not_paying) + left + higher;
        least[c] = MIN(least[c], value);
    }
}

/* Where the lower sides of some guesses end. */
static struct span left_ends(const hilo_problem *problem, struct span guesses)
{
    const size_t gap = problem_gap(problem);
    return (struct span){MAX(guesses.first - gap, problem->spec.from), guesses.end - gap};
}

/* `lefts` holds the patch's rows at those ends. */
static hilo_status try_run(struct audit *audit, struct patch patch, struct span guesses,
                           const int64_t *lefts, hilo_error *error)
{
    const hilo_problem_spec *spec = &audit->problem->spec;
    const size_t gap = problem_gap(audit->problem);
    const struct span ends = left_ends(audit->problem, guesses);
    const struct span starts = {guesses.first + 1, MIN(guesses.end, spec->to) + 1};
    TRY(copy(audit, starts, patch.columns, audit->right, error));
    for (uint64_t from = patch.rows.first; from < patch.rows.end; from++) {
        const int64_t *left = lefts + (from - patch.rows.first) * length(ends);
        for (uint64_t k = MAX(from, guesses.first); k < guesses.end; k++) {
            const int64_t *right = audit->right + (k - guesses.first) * length(patch.columns);
            try_guess(audit, patch, from, k,
                      k - gap < from ? 0 : (uint64_t)left[k - gap - ends.first],
                      k < spec->to ? right : NULL);
        }
    }
    return HILO_OK;
}

/* A wrong cell also upsets the longer ranges around it. So keep the fault with the least `to`, and
 * of those the first, as rows are checked upwards. */
static void note_fault(struct audit *audit, uint64_t from, uint64_t to, u128 stored, u128 right)
{
    if (audit->wrong_to != 0 && audit->wrong_to <= to)
        return;
    const unsigned decimals = hilo_problem_decimals(audit->problem);
    audit->wrong_to = to;
    error_describe(&audit->fault,
                   "cell %" PRIu64 "..%" PRIu64
                   " is wrong: it holds %s, but its best guess gives %s",
                   from, to, amount_text(scaled_by(stored, decimals)).text,
                   amount_text(scaled_by(right, decimals)).text);
}

static void compare(struct audit *audit, struct patch patch)
{
    for (size_t r = length(patch.rows); r-- > 0;) {
        const uint64_t from = patch.rows.first + r;
        for (uint64_t to = MAX(from, patch.columns.first); to < patch.columns.end; to++) {
            const size_t c = to - patch.columns.first;
            const u128 stored = (uint64_t)audit->stored[r * length(patch.columns) + c];
            const u128 right =
                from == to ? problem_single_value(audit->problem, to) : audit->least[r][c];
            if (stored != right)
                note_fault(audit, from, to, stored, right);
            audit->progress.done++;
        }
    }
}

static void start_patch(struct audit *audit, struct patch patch, uint64_t least)
{
    const hilo_problem *problem = audit->problem;
    for (size_t c = 0; c < length(patch.columns); c++) {
        audit->weight_through[c] =
            (uint64_t)problem_weight(problem, problem->spec.from, patch.columns.first + c);
        for (size_t r = 0; r < length(patch.rows); r++)
            audit->least[r][c] = least;
    }
}

static struct span guesses_of(const hilo_problem *problem, struct patch patch)
{
    return (struct span){patch.rows.first, patch.columns.end - 1 + problem_gap(problem)};
}

static hilo_status check_patch(struct audit *audit, struct patch patch, hilo_error *error)
{
    const struct span guesses = guesses_of(audit->problem, patch);
    start_patch(audit, patch, UINT64_MAX);
    for (uint64_t k = guesses.first; k < guesses.end; k += RUN) {
        const struct span run = {k, MIN(k + RUN, guesses.end)};
        TRY(copy(audit, patch.rows, left_ends(audit->problem, run), audit->left, error));
        TRY(try_run(audit, patch, run, audit->left, error));
    }
    TRY(copy(audit, patch.rows, patch.columns, audit->stored, error));
    compare(audit, patch);
    return HILO_OK;
}

static struct span patch_span(const hilo_problem *problem, size_t index)
{
    const struct span span = span_of_piece(problem->count, PATCH, index);
    return (struct span){problem->spec.from + span.first, problem->spec.from + span.end};
}

static hilo_status check_all(struct audit *audit, hilo_error *error)
{
    const hilo_problem *problem = audit->problem;
    const size_t patches = divide_up(problem->count, PATCH);
    for (size_t column = 0; column < patches && !audit->wrong_to; column++) {
        const double width = (double)column / (double)patches;
        audit->progress.share = width * width * width;
        for (size_t row = column + 1; row-- > 0;) {
            const struct patch patch = {patch_span(problem, row), patch_span(problem, column)};
            TRY(check_patch(audit, patch, error));
        }
    }
    return HILO_OK;
}

/* The first sample is the whole range, since that is the answer that people ask for. */
struct span verify_sample(const hilo_problem *problem, uint64_t seed, uint64_t sample)
{
    const XXH128_hash_t bits = XXH3_128bits_withSeed(&sample, sizeof sample, seed);
    const uint64_t a = sample ? bits.low64 % problem->count : 0;
    const uint64_t b = problem->count - 1 - (sample ? bits.high64 % problem->count : 0);
    return (struct span){MIN(a, b), MAX(a, b) + 1};
}

static struct patch pick_sample(const hilo_problem *problem, uint64_t seed, uint64_t sample)
{
    const struct span cell = verify_sample(problem, seed, sample);
    const uint64_t from = problem->spec.from + cell.first;
    const uint64_t end = problem->spec.from + cell.end;
    return (struct patch){{from, from + 1}, {end - 1, end}};
}

static int by_row(const void *a, const void *b)
{
    const size_t first = ((const struct sample *)a)->cell.rows.first;
    const size_t second = ((const struct sample *)b)->cell.rows.first;
    return (first > second) - (first < second);
}

/* And upwards within a column, as note_fault expects. */
static int by_column(const void *a, const void *b)
{
    const size_t first = ((const struct sample *)a)->cell.columns.first;
    const size_t second = ((const struct sample *)b)->cell.columns.first;
    return first == second ? by_row(b, a) : (first > second) - (first < second);
}

/* Reads what lies in the run's columns: lower sides, and the cells themselves. */
static hilo_status read_rows(struct audit *audit, struct sample *samples, size_t count,
                             struct span run, hilo_error *error)
{
    qsort(samples, count, sizeof *samples, by_row);
    for (struct sample *sample = samples; sample < samples + count; sample++) {
        const struct patch cell = sample->cell;
        const struct span guesses = span_overlap(run, guesses_of(audit->problem, cell));
        if (guesses.first < guesses.end)
            TRY(copy(audit, cell.rows, left_ends(audit->problem, guesses), sample->left, error));
        if (run.first < cell.columns.end && cell.columns.end <= run.end)
            TRY(copy(audit, cell.rows, cell.columns, &sample->stored, error));
    }
    return HILO_OK;
}

static hilo_status try_columns(struct audit *audit, struct sample *samples, size_t count,
                               struct span run, hilo_error *error)
{
    qsort(samples, count, sizeof *samples, by_column);
    for (struct sample *sample = samples; sample < samples + count; sample++) {
        const struct patch cell = sample->cell;
        const struct span guesses = span_overlap(run, guesses_of(audit->problem, cell));
        start_patch(audit, cell, sample->least);
        if (guesses.first < guesses.end)
            TRY(try_run(audit, cell, guesses, sample->left, error));
        sample->least = audit->least[0][0];
        audit->stored[0] = sample->stored;
        if (run.first < cell.columns.end && cell.columns.end <= run.end)
            compare(audit, cell);
    }
    return HILO_OK;
}

/* `share` is their part of all the work. */
static hilo_status check_together(struct audit *audit, struct sample *samples, size_t count,
                                  double share, hilo_error *error)
{
    const hilo_problem_spec *spec = &audit->problem->spec;
    const size_t runs = divide_up(audit->problem->count, SAMPLE_RUN);
    for (uint64_t k = spec->from; k <= spec->to && !audit->wrong_to; k += SAMPLE_RUN) {
        const struct span run = {k, k + SAMPLE_RUN};
        TRY(read_rows(audit, samples, count, run, error));
        TRY(try_columns(audit, samples, count, run, error));
        audit->progress.share += share / (double)runs;
    }
    return HILO_OK;
}

static hilo_status check_samples(struct audit *audit, const hilo_verify_options *choice,
                                 hilo_error *error)
{
    struct sample *samples = malloc(SAMPLES_AT_ONCE * sizeof *samples);
    int64_t(*lefts)[SAMPLE_RUN] = malloc(SAMPLES_AT_ONCE * sizeof *lefts);
    hilo_status status = samples && lefts ? HILO_OK : FAIL_ALLOCATION(error);
    for (uint64_t done = 0; status == HILO_OK && done < choice->samples && !audit->wrong_to;) {
        const size_t count = MIN(choice->samples - done, SAMPLES_AT_ONCE);
        for (size_t i = 0; i < count; i++, done++)
            samples[i] = (struct sample){.cell = pick_sample(audit->problem, choice->seed, done),
                                         .least = UINT64_MAX,
                                         .left = lefts[i]};
        const double share = (double)count / (double)choice->samples;
        status = check_together(audit, samples, count, share, error);
    }
    free(lefts);
    free(samples);
    return status;
}

static struct audit *audit_create(hilo_solution *solution, const hilo_options *options)
{
    struct audit *audit = calloc(1, sizeof *audit);
    if (audit) {
        audit->solution = solution;
        audit->problem = solution->problem;
        audit->options = options;
        audit->progress.unit = "cells";
    }
    return audit;
}

hilo_status verify_recurrence(hilo_solution *solution, const hilo_verify_options *choice,
                              const hilo_options *options, hilo_error *error)
{
    struct audit *audit = audit_create(solution, options);
    if (!audit)
        return FAIL_ALLOCATION(error);
    const bool all = choice->full || choice->samples >= value_to_u128(solution->summary.cells);
    hilo_status status = all ? check_all(audit, error) : check_samples(audit, choice, error);
    if (status == HILO_OK && audit->wrong_to)
        status = FAIL(error, HILO_DAMAGED, "%s", audit->fault.message);
    free(audit);
    return status;
}

/* Times the longest full patch twice, since the first time also fills the reader's cache. */
static hilo_status time_split(struct audit *audit, double *seconds, hilo_error *error)
{
    const hilo_problem_spec *spec = &audit->problem->spec;
    const size_t side = MIN(PATCH, audit->problem->count);
    const struct patch patch = {{spec->from, spec->from + side},
                                {spec->to + 1 - side, spec->to + 1}};
    TRY(check_patch(audit, patch, error));
    const double start = monotonic_seconds();
    TRY(check_patch(audit, patch, error));
    *seconds = (monotonic_seconds() - start) / (double)(side * side * audit->problem->count);
    return HILO_OK;
}

hilo_status verify_recurrence_seconds(hilo_solution *solution, const hilo_options *options,
                                      double *seconds, hilo_error *error)
{
    struct audit *audit = audit_create(solution, options);
    if (!audit)
        return FAIL_ALLOCATION(error);
    double per_split = 0;
    const hilo_status status = time_split(audit, &per_split, error);
    free(audit);
    const double count = (double)solution->problem->count;
    *seconds = per_split * count * count * count / 6;
    return status;
}
