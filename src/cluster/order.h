/* What the leader tells the ranks, and what they answer. Each order gets a receipt, and one final
 * report. */
#ifndef HILO_CLUSTER_ORDER_H
#define HILO_CLUSTER_ORDER_H

#include "cluster/link.h"
#include "solvers/wavefront/kernel/kernel.h"
#include "store/manifest.h"

#include <limits.h>

enum order_kind {
    ORDER_EQUIP,   /* read the machine, under these options */
    ORDER_FILL,    /* fill a share, and then serve it to the others */
    ORDER_RELEASE, /* all are done with the share; flush it, if it is in a store */
    ORDER_TALLY    /* only report */
};

struct fill {
    uint64_t run;
    hilo_kernel kernel;
    uint64_t slack;
    size_t side;
    enum packing packing;
    struct share share;
    uint64_t memory; /* for each rank */
    bool stored;
    /* The rest is for a store. */
    struct manifest manifest;
    char path[PATH_MAX];
    char token[NAME_MAX]; /* a new file there, which shows that a rank sees the same folder */
};

struct order {
    enum order_kind kind;
    hilo_options options; /* its callbacks mean nothing */
    struct fill fill;
    hilo_problem_spec spec; /* its pointers only say which arrays follow */
    uint64_t arrays[];      /* costs, weights, and for a store whether each chunk is sound */
};

struct report {
    bool final;
    bool receipt; /* the order has come */
    uint64_t bytes_sent;
    struct rank_name name;
    /* Of the machine. */
    unsigned threads;
    uint64_t memory;
    char memory_reason[64];
    /* Of the share. */
    double work_done;
    uint64_t cells_done;
    unsigned threads_run;
    u128 sum;
    double split_share;
    bool given_up; /* some rank's tile outgrew relative cells */
};

/* `problem` and `sound` may be NULL. */
size_t order_size(const struct order *order, const hilo_problem *problem, const bool *sound);
void order_send(struct link *link, unsigned rank, const struct order *order,
                const hilo_problem *problem, const bool *sound);

hilo_status order_read_problem(const struct order *order, hilo_problem **problem,
                               hilo_error *error);
const bool *order_sound_chunks(const struct order *order);

#endif
