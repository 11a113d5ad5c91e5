/* A worker replies to the lines of its parcel, but leaves a gap for each large problem. The calling
 * thread fills the gaps as it prints, with the workers halted. */
#include "cli/batch/batch.h"

#include "base/error.h"
#include "cli/output/output_file.h"
#include "cli/output/print.h"
#include "cli/process/progress.h"
#include "cli/process/report.h"
#include "cli/process/signals.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    CACHE_LINE = 64
};

struct tally {
    uint64_t lines, errors;
    uint64_t first_error, first_inexact; /* line numbers, or 0 */
};

struct gap {
    struct line line;
    size_t offset; /* in the parcel's replies */
};

/* The padding keeps two threads from writing to one cache line. */
struct parcel {
    struct line_block block;
    struct buffer replies;
    struct buffer gaps; /* an array of struct gap */
    struct tally tally;
    char padding[CACHE_LINE];
};

struct padded_replier {
    struct replier replier;
    char padding[CACHE_LINE];
};

struct batch {
    struct line_reader *reader;
    struct parcel *parcels;
    struct padded_replier *workers;
    struct replier whole;
    struct buffer large_reply;
    struct tally tally;
};

static uint64_t earlier_line(uint64_t a, uint64_t b)
{
    return a == 0 || b == 0 ? a + b : MIN(a, b);
}

static void add_tally(struct tally *sum, struct tally more)
{
    sum->lines += more.lines;
    sum->errors += more.errors;
    sum->first_error = earlier_line(sum->first_error, more.first_error);
    sum->first_inexact = earlier_line(sum->first_inexact, more.first_inexact);
}

static struct tally tally_of(enum reply reply, uint64_t number)
{
    const bool failed = reply == REPLY_ERROR;
    return (struct tally){1, failed, failed ? number : 0, reply == REPLY_INEXACT ? number : 0};
}

static enum supply take(void *user, size_t number, size_t quota)
{
    const struct batch *self = user;
    return line_reader_take(self->reader, quota, &self->parcels[number].block);
}

static void work(void *user, size_t number, unsigned worker)
{
    const struct batch *self = user;
    struct parcel *parcel = &self->parcels[number];
    struct line line;
    while (!signals_received() && line_block_next(&parcel->block, &line)) {
        const enum reply reply =
            reply_to_line(&self->workers[worker].replier, line, &parcel->replies);
        if (reply == REPLY_TOO_LARGE) {
            const struct gap gap = {line, parcel->replies.length};
            buffer_add(&parcel->gaps, (const char *)&gap, sizeof gap);
        } else {
            add_tally(&parcel->tally, tally_of(reply, line.number));
        }
    }
}

/* Flushes, since whoever wrote the line may be waiting for its answer. */
static hilo_status print_part(const struct buffer *text, size_t start, size_t end,
                              hilo_error *error)
{
    if (text->failed)
        return FAIL_ALLOCATION(error);
    if (start == end)
        return HILO_OK;
    progress_clear();
    struct buffer part = {.data = text->data + start, .length = end - start};
    TRY(buffer_print(&part, error));
    return stream_flush(stdout, "standard output", error);
}

static hilo_status fill_gap(struct batch *self, struct line line, struct tally *tally,
                            hilo_error *error)
{
    self->large_reply.length = 0;
    add_tally(tally, tally_of(reply_to_line(&self->whole, line, &self->large_reply), line.number));
    progress_end();
    TRY(print_part(&self->large_reply, 0, self->large_reply.length, error));
    return signals_check(error);
}

static hilo_status print_replies(struct batch *self, struct parcel *parcel,
                                 struct pipeline *pipeline, hilo_error *error)
{
    if (parcel->gaps.failed)
        return FAIL_ALLOCATION(error);
    const struct gap *gaps = (const void *)parcel->gaps.data;
    size_t printed = 0;
    for (size_t i = 0; i < parcel->gaps.length / sizeof *gaps; i++) {
        TRY(print_part(&parcel->replies, printed, gaps[i].offset, error));
        printed = gaps[i].offset;
        pipeline_halt_workers(pipeline);
        TRY(fill_gap(self, gaps[i].line, &parcel->tally, error));
    }
    return print_part(&parcel->replies, printed, parcel->replies.length, error);
}

static void free_parcel(struct parcel *parcel)
{
    line_block_free(&parcel->block);
    buffer_free(&parcel->replies);
    buffer_free(&parcel->gaps);
}

static hilo_status deliver(void *user, size_t number, struct pipeline *pipeline, hilo_error *error)
{
    struct batch *self = user;
    struct parcel *parcel = &self->parcels[number];
    TRY(print_replies(self, parcel, pipeline, error));
    if (parcel->tally.first_inexact && !self->tally.first_inexact)
        report_warning("the answer to line %" PRIu64 " is inexact, as is any later one that says "
                       "\"exact\":false",
                       parcel->tally.first_inexact);
    add_tally(&self->tally, parcel->tally);
    progress_report(NULL, &(hilo_progress){-1, self->tally.lines, "problems"});

    parcel->tally = (struct tally){0};
    parcel->replies.length = parcel->gaps.length = 0;
    if (parcel->block.length > LINE_BULKY_BYTES)
        free_parcel(parcel);
    return HILO_OK;
}

static hilo_status run_pipeline(struct batch *self, const struct crew *crew, hilo_error *error)
{
    if (!self->parcels || !self->workers)
        return FAIL_ALLOCATION(error);
    for (unsigned i = 0; i < crew->workers; i++)
        self->workers[i].replier =
            (struct replier){.settings = self->whole.settings, .context = crew->contexts[i]};
    const struct pipeline_stages stages = {self, take, work, deliver};
    const hilo_status status = pipeline_run(&stages, crew->workers, error);
    for (unsigned i = 0; i < crew->workers; i++)
        replier_release(&self->workers[i].replier);
    for (size_t i = 0; i < pipeline_parcels(crew->workers); i++)
        free_parcel(&self->parcels[i]);
    return status;
}

hilo_status batch_run(struct line_reader *reader, const struct batch_settings *settings,
                      const struct crew *crew, hilo_error *error)
{
    struct batch self = {
        .reader = reader,
        .parcels = calloc(pipeline_parcels(crew->workers), sizeof *self.parcels),
        .workers = calloc(crew->workers, sizeof *self.workers),
        .whole = {.settings = settings, .context = crew->whole, .has_whole_machine = true},
    };
    const hilo_status status = run_pipeline(&self, crew, error);
    replier_release(&self.whole);
    buffer_free(&self.large_reply);
    free(self.workers);
    free(self.parcels);
    if (status != HILO_OK || self.tally.errors == 0)
        return status;
    return FAIL(error, HILO_DAMAGED,
                "%" PRIu64 " of %" PRIu64 " problems failed, the first on line %" PRIu64,
                self.tally.errors, self.tally.lines, self.tally.first_error);
}
