/* The ranks of a job as one solver. Its threads and memory are those of one rank: the most. */
#include "base/error.h"
#include "cluster/leader.h"
#include "solvers/wavefront/plan.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/random.h>

struct division {
    struct fill fill;
    struct kernel_shape shape;
    unsigned threads;
    uint64_t all_threads;
    u128 memory;
    u128 least_memory;
    bool holds_bands;
};

static struct leader *leader_of(const struct job *job)
{
    return (struct leader *)job->deputy;
}

static void plan_parts(struct division *division, const struct job *job,
                       const struct layout *layout)
{
    *division = (struct division){division->fill, division->shape, .holds_bands = true};
    struct share *share = &division->shape.grid.share;
    *share = division->fill.share;
    for (; share->rank < share->ranks; share->rank++) {
        const struct part_plan part =
            part_plan(job->problem, &division->shape, layout,
                      leader_of(job)->reports[share->rank].threads, division->fill.memory);
        division->threads = MAX(division->threads, part.threads);
        division->all_threads += part.threads;
        division->memory = MAX(division->memory, part.memory);
        division->least_memory = MAX(division->least_memory, part.least_memory);
        division->holds_bands &= part_plan_holds_bands(&part);
    }
}

static bool is_fast(const struct division *division)
{
    return division->holds_bands && division->least_memory <= division->fill.memory;
}

/* A store's bands are the widest that the caches hold, or else those that need the least memory.
 * That least does not depend on how much there is. */
static struct division narrow_bands(struct division trial, const struct job *job,
                                    const struct layout *layout)
{
    const size_t most_rounds = share_most_rounds(&trial.fill.share);
    struct division best = trial;
    u128 least = trial.least_memory;
    for (size_t *rounds = &trial.fill.share.rounds; *rounds < most_rounds;) {
        *rounds = MIN(*rounds + 1 + *rounds / 4, most_rounds);
        plan_parts(&trial, job, layout);
        if (!is_fast(&best) && (is_fast(&trial) || trial.least_memory < least))
            best = trial;
        least = MIN(least, trial.least_memory);
    }
    best.least_memory = least;
    return best;
}

static struct division divide(const struct job *job, const struct layout *layout,
                              enum packing packing)
{
    const struct leader *leader = leader_of(job);
    const unsigned ranks = link_ranks(leader->own->link);
    struct job wide = *job;
    /* Enough tiles for the mean band to have a column for each thread. */
    wide.threads = ranks > 1 ? ranks * MAX(leader->most_threads / 2, 2) : leader->most_threads;
    const struct kernel_shape shape = wavefront_plan(&wide, packing).shape;
    struct division division = {
        .fill = {.kernel = job->summary.kernel,
                 .slack = job->slack,
                 .side = shape.grid.side,
                 .packing = packing,
                 .share = share_for(&shape, layout, ranks, leader->most_threads),
                 .memory = leader->reports[leader->poorest].memory,
                 .stored = layout},
        .shape = shape};
    plan_parts(&division, job, layout);
    return layout ? narrow_bands(division, job, layout) : division;
}

static void note_plan(struct job *job, const struct division *division)
{
    job->deputy->threads = division->all_threads;
    job->memory = division->fill.memory;
    job->memory_reason = leader_of(job)->memory_reason.message;
    job->summary.isa = division->shape.isa;
    job->summary.threads = division->threads;
    job->summary.cell_bits = shape_value_bits(&division->shape);
    job->summary.memory = saturate_to_u64(division->memory);
}

/* Sets `given_up` if a tile outgrew its cells. */
static hilo_status fill(const struct job *job, struct order *order, const bool *sound,
                        hilo_summary *summary, bool *given_up, hilo_error *error)
{
    struct leader *leader = leader_of(job);
    order->kind = ORDER_FILL;
    order->fill.run = ++leader->runs;
    TRY(leader_command(leader, order, job->problem, sound, error));
    u128 sum = 0;
    summary->threads = 0;
    summary->split_share = 0;
    for (unsigned rank = 0; rank < order->fill.share.ranks; rank++) {
        const struct report *report = &leader->reports[rank];
        sum += report->sum;
        summary->threads = MAX(summary->threads, report->threads_run);
        summary->split_share = MIN(summary->split_share + report->split_share, 1);
        *given_up |= report->given_up;
    }
    summary->sum = value_from_u128(sum);
    return HILO_OK;
}

static hilo_status release(struct leader *leader, hilo_error *error)
{
    return leader_command(leader, &(struct order){.kind = ORDER_RELEASE}, NULL, NULL, error);
}

/* ---- In the ranks' memory ---- */

struct shared_table {
    hilo_solution base;
    struct leader *leader;
    pthread_mutex_t lock;
};

/* The cache has slots for the rank's workers, and the context may have more threads. */
static hilo_status copy_cells(hilo_solution *solution, uint64_t from, uint64_t to, size_t rows,
                              size_t columns, int64_t *cells, hilo_error *error)
{
    struct shared_table *table = (struct shared_table *)solution;
    const size_t top = from - solution->problem->spec.from;
    const size_t left = to - solution->problem->spec.from;
    pthread_mutex_lock(&table->lock);
    const hilo_status status =
        remote_copy(&table->leader->own->part.remote, (struct span){top, top + rows},
                    (struct span){left, left + columns}, cells, error);
    pthread_mutex_unlock(&table->lock);
    return status;
}

static void destroy(hilo_solution *solution)
{
    (void)release(((struct shared_table *)solution)->leader, NULL);
}

static u128 plan_table(struct job *job)
{
    const struct division division = divide(job, NULL, first_packing(job));
    note_plan(job, &division);
    return division.least_memory;
}

static hilo_status solve(const struct job *job, hilo_solution **solution, hilo_error *error)
{
    static const struct solution_ops ops = {.copy = copy_cells, .destroy = destroy};
    TRY(solution_create(sizeof(struct shared_table), &ops, job->problem, &job->summary, solution,
                        error));
    struct shared_table *table = (struct shared_table *)*solution;
    hilo_summary *summary = &table->base.summary;
    table->leader = leader_of(job);
    pthread_mutex_init(&table->lock, NULL);
    summary->placement = &table->leader->own->part.placement.report;
    struct order order = {.fill = divide(job, NULL, first_packing(job)).fill};
    bool given_up = false;
    TRY(fill(job, &order, NULL, summary, &given_up, error));
    if (!given_up)
        return HILO_OK;
    TRY(release(table->leader, error));
    const struct division wider = divide(job, NULL, PACK_FLAT);
    order.fill = wider.fill;
    summary->memory = saturate_to_u64(wider.memory);
    TRY(check_wider_cells(job, wider.least_memory, error));
    return fill(job, &order, NULL, summary, &given_up, error);
}

/* ---- Into a store ---- */

static u128 plan_store(struct job *job, const struct layout *layout)
{
    const struct division division = divide(job, layout, PACK_NOTHING);
    note_plan(job, &division);
    return round_up((uint64_t)division.least_memory, MEBIBYTE);
}

/* Ranks may start in other folders. */
static hilo_status mark_folder(const struct folder *folder, struct fill *fill, hilo_error *error)
{
    unsigned long long number;
    if (getentropy(&number, sizeof number) != 0 || !realpath(folder->path, fill->path))
        return FAIL(error, HILO_IO, "cannot share %s: %s", folder->path, strerror(errno));
    (void)snprintf(fill->token, sizeof fill->token, TEMPORARY_PREFIX "%llx", number);
    return folder_write(folder, fill->token, "", 0, error);
}

static hilo_status fill_store(struct job *job, struct writer *writer, struct placement *placement,
                              hilo_error *error)
{
    struct leader *leader = leader_of(job);
    struct order order = {.fill = divide(job, &writer->manifest.layout, PACK_NOTHING).fill};
    order.fill.manifest = writer->manifest;
    TRY(mark_folder(&writer->folder, &order.fill, error));
    const hilo_status status = fill(job, &order, writer->sound, &job->summary, &(bool){0}, error);
    const hilo_status removal =
        folder_remove(&writer->folder, order.fill.token, status == HILO_OK ? error : NULL);
    TRY(status);
    TRY(removal);
    *placement = leader->own->part.placement;
    leader->own->part.placement.node_shares = NULL;
    return release(leader, error);
}

const struct solver cluster_solver = {
    .plan = plan_table, .solve = solve, .plan_store = plan_store, .fill_store = fill_store};
