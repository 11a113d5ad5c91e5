/* What a solution gives beyond one range: its decision tree and its sequence of costs, both as
 * streams, and the replies of a game. And, to compare with, what plain midpoint search costs. */
#ifndef HILO_STRATEGY_H
#define HILO_STRATEGY_H

#include <hilo/search.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct hilo_walk_options {
    size_t size;
    uint64_t from;  /* 0 for the problem's first candidate */
    uint64_t to;    /* 0 for its last */
    uint64_t depth; /* the most guesses to follow on any path; 0 for all */
    uint64_t pick;  /* follow only the path that finds this candidate; 0 for every path */
} hilo_walk_options;

/* A node of the strategy: when from..to are left, make this guess. No two nodes share a guess. */
typedef struct hilo_decision {
    uint64_t from;
    uint64_t to;
    uint64_t guess;
    uint64_t parent; /* the guess before, or HILO_NO_GUESS at the root */
    uint64_t depth;  /* 1 at the root */
    bool cut;        /* the walk's depth hides guesses that follow this one */
} hilo_decision;

typedef enum hilo_reply {
    HILO_LOWER = 0, /* under HILO_BISECT: the guess, or lower */
    HILO_HIGHER = 1,
    HILO_CORRECT = 2
} hilo_reply;

/* What a guess led to. */
typedef struct hilo_move {
    hilo_reply reply;
    hilo_amount price; /* its exponent is always -cost_decimals, so digits can be added up */
    uint64_t from;     /* the candidates that are left */
    uint64_t to;
    bool finished; /* they need no further guess */
} hilo_move;

/* Both borrow their solution, which must outlive them. */
typedef struct hilo_walk hilo_walk;
typedef struct hilo_sequence hilo_sequence;

/* Walks the strategy in preorder, lower side first, leaving out the ranges that need no guess.
 * Its memory grows with the depth of the tree alone, and is on the heap. */
HILO_API hilo_status hilo_walk_create(hilo_solution *solution, const hilo_walk_options *options,
                                      hilo_walk **walk, hilo_error *error);
HILO_API void hilo_walk_destroy(hilo_walk *walk);

/* Sets the next node, which lasts until the next call; or NULL after the last. */
HILO_API hilo_status hilo_walk_next(hilo_walk *walk, const hilo_decision **decision,
                                    hilo_error *error);

/* Answers a guess when from..to are left. If `hidden` is 0, an adversary gives the reply after
 * which best play costs most. A guess that could tell nothing is HILO_INVALID. The move lasts until
 * the solution's next one. */
HILO_API hilo_status hilo_solution_move(hilo_solution *solution, uint64_t from, uint64_t to,
                                        uint64_t guess, uint64_t hidden, const hilo_move **move,
                                        hilo_error *error);

/* The terms T(from,j) for j = from..to. HILO_KERNEL_BUDGET derives each from those before it, far
 * faster than hilo_solution_cost could. It keeps them as straight runs of 48 bytes each, allocated
 * as they come: the first 10^8 terms for cost k take 6 MiB. */
HILO_API hilo_status hilo_sequence_create(hilo_solution *solution, uint64_t from, uint64_t to,
                                          hilo_sequence **sequence, hilo_error *error);
HILO_API void hilo_sequence_destroy(hilo_sequence *sequence);

/* Writes the next terms and their count: below `capacity` only at the end, or on failure. */
HILO_API hilo_status hilo_sequence_read(hilo_sequence *sequence, hilo_value *terms, size_t capacity,
                                        size_t *count, hilo_error *error);

/* What always guessing floor((i+j)/2), or the nearest candidate that is not skipped, costs on
 * from..to; a total for HILO_EXPECTED. It takes time linear in the range if there are listed costs,
 * weights that matter or overheads by reply, and next to none if not. */
HILO_API hilo_status hilo_midpoint_cost(const hilo_problem *problem, uint64_t from, uint64_t to,
                                        hilo_value *cost, hilo_error *error);

#ifdef __cplusplus
}
#endif

#endif
