/* The cases of --edges, which break solvers. Their list is fixed for ever, as the generator is, and
 * docs/datasets.md defines it. */
#ifndef HILO_CLI_DATASET_EDGES_H
#define HILO_CLI_DATASET_EDGES_H

#include <hilo/hilo.h>

enum edge_kind {
    EDGE_SIZE, /* only n is chosen */
    /* Costs by position: */
    EDGE_ALL_FREE,
    EDGE_FIRST_FREE,
    EDGE_LAST_FREE,
    EDGE_ODD_FREE,
    EDGE_ALL_ONE,
    EDGE_HILL,
    EDGE_VALLEY,
    EDGE_ODD_WEIGHTLESS,
    EDGE_LARGE,
    /* Several heaps: */
    EDGE_OTHERS_EMPTY,
    EDGE_ALL_EQUAL
};

struct edge {
    enum edge_kind kind;
    uint64_t n;
    uint64_t base;   /* for EDGE_LARGE, the least cost... */
    unsigned raised; /* ...and the set of positions, from 0, that cost 1 more */
};

/* What a dataset's problems can express. */
struct edge_scope {
    uint64_t most_n;
    bool coins, several_heaps;
    bool costs, weights; /* are listed */
    hilo_objective objective;
    hilo_rules rules;
};

struct edges {
    size_t count;
    struct edge all[400];
};

void edges_list(const struct edge_scope *scope, struct edges *edges);

/* For the kinds that set costs; `k` counts from 0. */
uint64_t edge_cost(const struct edge *edge, size_t k);

static inline uint64_t edge_weight(const struct edge *edge, size_t k)
{
    return edge->kind != EDGE_ODD_WEIGHTLESS || k % 2;
}

#endif
