/* The threads that deal with a rank's parcels, so that no answer waits for a worker's tile. They
 * sleep while there is none, and never wait for another rank. */
#ifndef HILO_CLUSTER_CLERKS_H
#define HILO_CLUSTER_CLERKS_H

#include "cluster/remote.h"

struct clerks {
    struct clerk *all;
    unsigned count;
};

/* To the own source of tiles they are the workers from `first_worker` on. Dismiss them even after a
 * failure, or if the struct is all zeros. */
hilo_status clerks_hire(struct clerks *clerks, unsigned count, unsigned first_worker,
                        struct remote *remote, hilo_error *error);
void clerks_dismiss(struct clerks *clerks);

#endif
