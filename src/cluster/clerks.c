#include "cluster/clerks.h"

#include "base/error.h"

#include <stdlib.h>

struct clerk {
    pthread_t thread;
    unsigned worker;
    struct remote *remote;
    struct packer packer;
    bool dismissed;
};

static hilo_status deal_with(struct clerk *clerk, const struct message *message, hilo_error *error)
{
    struct remote *remote = clerk->remote;
    switch (parcel_in(message)->kind) {
    case PARCEL_ROW_PASSED:
        rows_note_passing(remote->rows, message);
        break;
    case PARCEL_ROW_WANTED:
        return rows_serve(remote->rows, message, &clerk->packer, error);
    case PARCEL_ROW_SUMMARIES:
        return rows_accept(remote->rows, message, &clerk->packer, error);
    case PARCEL_TILE_WANTED:
        return remote_serve(remote, clerk->worker, message, &clerk->packer, error);
    case PARCEL_TILE_CELLS:
        return remote_accept(remote, message, &clerk->packer, error);
    case PARCEL_OUTGROWN:
        remote_stop(remote);
        break;
    case PARCEL_DISMISSAL:
        clerk->dismissed = true;
        break;
    }
    return HILO_OK;
}

static void *work(void *argument)
{
    struct clerk *clerk = argument;
    const struct courier courier = clerk->remote->courier;
    while (!clerk->dismissed && !link_ending(courier.link)) {
        struct message *message = link_receive(courier.link, CHANNEL_PARCELS, 1);
        hilo_error error;
        const bool current = message && parcel_in(message)->run == courier.run;
        const hilo_status status = current ? deal_with(clerk, message, &error) : HILO_OK;
        if (status != HILO_OK)
            link_fail(courier.link, status, &error);
        free(message);
    }
    remote_stop(clerk->remote);
    packer_free(&clerk->packer);
    return NULL;
}

hilo_status clerks_hire(struct clerks *clerks, unsigned count, unsigned first_worker,
                        struct remote *remote, hilo_error *error)
{
    *clerks = (struct clerks){.all = calloc(count, sizeof *clerks->all)};
    if (!clerks->all)
        return FAIL_ALLOCATION(error);
    for (; clerks->count < count; clerks->count++) {
        struct clerk *clerk = &clerks->all[clerks->count];
        *clerk = (struct clerk){.worker = first_worker + clerks->count, .remote = remote};
        const int failure = pthread_create(&clerk->thread, NULL, work, clerk);
        if (failure)
            return FAIL(error, HILO_NO_MEMORY, "cannot start a thread: %s", strerror(failure));
    }
    return HILO_OK;
}

void clerks_dismiss(struct clerks *clerks)
{
    for (unsigned at = 0; at < clerks->count; at++) {
        const struct courier courier = clerks->all[at].remote->courier;
        parcel_send(courier, link_rank(courier.link), (struct parcel){.kind = PARCEL_DISMISSAL});
    }
    for (unsigned at = 0; at < clerks->count; at++)
        pthread_join(clerks->all[at].thread, NULL);
    free(clerks->all);
}
