/* A solution's decision tree, or a part of it, and its three printed forms. */
#ifndef HILO_CLI_STRATEGY_TREE_H
#define HILO_CLI_STRATEGY_TREE_H

#include "cli/problem/task.h"

struct tree {
    hilo_solution *solution;
    uint64_t from, to;
    uint64_t depth; /* 0 for every level */
    uint64_t pick;  /* 0 for every path */
};

/* Solves the task, and gives the tree of its range with the candidate that `pick` names, if that
 * option is given. It refuses an inexact kernel: guesses read off its values need not attain them.
 */
hilo_status tree_of_task(struct task *task, const struct cli_option *pick, struct tree *tree,
                         hilo_error *error);

static inline const hilo_problem *tree_problem(const struct tree *tree)
{
    return hilo_solution_problem(tree->solution);
}

/* Whether its range needs no guess. */
static inline bool tree_is_empty(const struct tree *tree)
{
    return !hilo_problem_needs_guess(tree_problem(tree), tree->from, tree->to);
}

typedef hilo_status tree_visitor(void *state, const hilo_decision *node, hilo_error *error);

/* Visits the nodes in preorder, until a visit fails or a signal comes. */
hilo_status tree_visit(const struct tree *tree, tree_visitor *visit, void *state,
                       hilo_error *error);

struct tree_size {
    uint64_t nodes;
    uint64_t height;
};

/* Stops counting at one node past `most_nodes`. */
hilo_status tree_measure(const struct tree *tree, uint64_t most_nodes, struct tree_size *size,
                         hilo_error *error);

/* The answer to a node's guess if `hidden` is the candidate. */
hilo_status tree_move(const struct tree *tree, const hilo_decision *node, uint64_t hidden,
                      const hilo_move **move, hilo_error *error);

/* These print to standard output. */
hilo_status tree_print_text(const struct tree *tree, hilo_error *error);
hilo_status tree_print_dot(const struct tree *tree, hilo_error *error);
hilo_status tree_print_json(const struct tree *tree, hilo_error *error);

#endif
