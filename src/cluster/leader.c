#include "cluster/leader.h"

#include "base/monitor.h"

#include <stdlib.h>

static hilo_progress progress_of(const struct leader *leader)
{
    hilo_progress progress = {.unit = "cells"};
    for (unsigned rank = 0; rank < link_ranks(leader->own->link); rank++) {
        progress.share = MIN(progress.share + leader->reports[rank].work_done, 1);
        progress.done += leader->reports[rank].cells_done;
    }
    return progress;
}

static hilo_status await_reports(struct leader *leader, bool filling, hilo_error *error)
{
    struct link *link = leader->own->link;
    for (unsigned awaited = link_ranks(link); awaited > 0;) {
        struct message *message = link_receive(link, CHANNEL_REPORTS, POLL_SECONDS);
        if (message) {
            memcpy(&leader->reports[message->peer], message->body, sizeof(struct report));
            awaited -= leader->reports[message->peer].final;
            free(message);
        }
        TRY(link_check(link, error));
        const hilo_progress progress = progress_of(leader);
        TRY(monitor_poll(&leader->callers, filling ? &progress : NULL, error));
    }
    return HILO_OK;
}

hilo_status leader_command(struct leader *leader, const struct order *order,
                           const hilo_problem *problem, const bool *sound, hilo_error *error)
{
    struct link *link = leader->own->link;
    for (unsigned rank = 0; rank < link_ranks(link); rank++)
        order_send(link, rank, order, problem, sound);
    hilo_error cause;
    const hilo_status status = await_reports(leader, order->kind == ORDER_FILL, &cause);
    if (status == HILO_OK)
        return HILO_OK;
    link_end(link, status, cause.message);
    return FAIL(error, status, "%s", cause.message);
}

uint64_t leader_bytes_sent(struct leader *leader)
{
    (void)leader_command(leader, &(struct order){.kind = ORDER_TALLY}, NULL, NULL, NULL);
    uint64_t bytes = 0;
    for (unsigned rank = 0; rank < link_ranks(leader->own->link); rank++)
        bytes += leader->reports[rank].bytes_sent;
    return bytes;
}

static void pass_progress(void *user, const hilo_progress *progress)
{
    const hilo_options *callers = &((struct leader *)user)->callers;
    if (callers->progress)
        callers->progress(callers->user, progress);
}

static bool must_stop(void *user)
{
    const struct leader *leader = user;
    return link_ending(leader->own->link) || monitor_poll(&leader->callers, NULL, NULL) != HILO_OK;
}

static void sum_up_machines(struct leader *leader)
{
    const struct report *reports = leader->reports;
    for (unsigned rank = 0; rank < link_ranks(leader->own->link); rank++) {
        leader->deputy.threads += reports[rank].threads;
        leader->most_threads = MAX(leader->most_threads, reports[rank].threads);
        if (reports[rank].memory < reports[leader->poorest].memory)
            leader->poorest = rank;
    }
    error_describe(&leader->memory_reason, "for each rank; %s: %s",
                   reports[leader->poorest].name.text, reports[leader->poorest].memory_reason);
}

hilo_status leader_take_over(struct leader *leader, hilo_context *context, hilo_isa isa,
                             hilo_error *error)
{
    leader->callers = context->options;
    leader->reports = calloc(link_ranks(leader->own->link), sizeof *leader->reports);
    if (!leader->reports)
        return FAIL_ALLOCATION(error);
    struct order order = {ORDER_EQUIP, .options = context->options};
    order.options.isa = isa;
    TRY(leader_command(leader, &order, NULL, NULL, error));
    sum_up_machines(leader);
    leader->deputy.solver = &cluster_solver;
    context->deputy = &leader->deputy;
    context->options.progress = pass_progress;
    context->options.cancel = must_stop;
    context->options.user = leader;
    return HILO_OK;
}

void leader_free(struct leader *leader)
{
    free(leader->reports);
}
