/* What every rank does, also the leader's: it carries out orders. */
#ifndef HILO_CLUSTER_MEMBER_H
#define HILO_CLUSTER_MEMBER_H

#include "cluster/part.h"

/* Set the first three fields, and leave the rest zero. */
struct member {
    struct link *link;
    struct crowd crowd;
    bool (*interrupted)(void *user); /* may be NULL, and is given NULL */
    hilo_options options;
    struct machine *machine;
    struct part part;
    struct report report;
    double reported; /* when */
};

/* Returns once the link has ended. It leaves the part open, since the leader may be reading it. */
void member_serve(struct member *member);
void member_free(struct member *member);

#endif
