/* The sweep of one window of the line, by rising budget: Dijkstra's algorithm over ranges.
 *
 * The *chain* holds the ranges that the budget can search and that lie in no other such range. Any
 * guess *offers* to join the chain's ranges on its two sides, at the budget plus its cost. An offer
 * that is not inside the chain by the time that it falls due is a corner.
 *
 * Posts are counted from the window's start. */
#ifndef HILO_SOLVERS_CORNERS_CHAIN_H
#define HILO_SOLVERS_CORNERS_CHAIN_H

#include "base/bitset.h"
#include "solvers/corners/queue.h"
#include "solvers/corners/run.h"

/* The chain and the costs as seen from the left, or in a mirror. */
struct view {
    struct bitset ends;
    uint32_t *start_of; /* the range with that end */
    struct least_tree costs;
};

/* A range that has joined the chain. It is the new upper side of the guesses before `served[0]`,
 * and in the mirror of those before `served[1]`. */
struct arrival {
    uint32_t start, end;
    uint32_t served[2];
};

struct chain {
    size_t guesses;
    struct view views[2];
    struct queue *offers;
    struct stock *stock;
    struct arrival *arrivals; /* at this budget */
    size_t arrival_count, answered, arrival_capacity;

    size_t first_counted, end_counted; /* columns */
    uint64_t cells;                    /* of those, the ones that this budget has covered */
    size_t longest;                    /* the guesses in any range so far */
    uint64_t splits;
};

size_t chain_bytes(size_t guesses);

/* An empty chain for the guesses first..first+guesses-1, in `memory` of any content. */
struct chain chain_start(void *memory, const struct line *line, size_t first, size_t guesses,
                         struct stock *stock);

/* Adds the ranges of the budget reached so far, which must come to cover every post. */
void chain_link(struct chain *chain, size_t start, size_t end);

/* Or starts from the ranges that need no guess, as arrivals at a budget of 0. */
void chain_link_free(struct chain *chain, size_t free_length);

static inline bool chain_covers(const struct chain *chain, struct range range)
{
    const struct view *view = &chain->views[0];
    return view->start_of[bitset_ceiling(&view->ends, range.end)] <= range.start;
}

/* Takes all offers at the queue's budget. The arrivals are then its corners. */
hilo_status chain_raise(struct chain *chain, const struct iteration *iteration);

#endif
