/* One rank's part of a run: the ordinary wavefront, over its share of the tiles. */
#ifndef HILO_CLUSTER_PART_H
#define HILO_CLUSTER_PART_H

#include "cluster/clerks.h"
#include "cluster/order.h"
#include "cluster/plan.h"
#include "solvers/wavefront/tiles/resident.h"
#include "store/writer.h"

struct part {
    hilo_problem *problem;
    struct part_plan plan;
    struct recurrence recurrence;
    struct resident resident;  /* the own tiles lie in this... */
    struct tile_source *spill; /* ...or in this, behind the writer */
    struct writer writer;
    const struct homes *homes;
    struct remote remote;
    struct wavefront wavefront;
    struct wavefront_state *run;
    struct clerks clerks;
    struct placement placement;
};

/* From now until it is closed, the part answers other ranks. Close it even on failure. */
hilo_status part_open(struct part *part, const struct order *order, struct link *link,
                      const hilo_options *options, const struct machine *machine,
                      hilo_error *error);

/* A run that is given up is no failure. */
hilo_status part_fill(struct part *part, struct report *report, hilo_error *error);

/* Leaves it all zeros, which can be closed again. */
void part_close(struct part *part);

#endif
