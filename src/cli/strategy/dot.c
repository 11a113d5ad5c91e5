/* The tree for Graphviz. A vertex is named by its range, so a node can point at its two sides
 * before they are reached. Sides that the walk will not reach are drawn as leaves. */
#include "base/error.h"
#include "base/escape.h"
#include "cli/output/output_file.h"
#include "cli/strategy/moves.h"
#include "cli/strategy/tree.h"

#include <inttypes.h>

#define VERTEX "\"%" PRIu64 "..%" PRIu64 "\""

static void print_leaf(const hilo_problem *problem, struct range range)
{
    printf("  " VERTEX " [%s, label=\"", range.from, range.to,
           needs_guess(problem, range) ? "style=\"rounded,dashed\"" : "shape=ellipse");
    print_range(problem, range, write_graphviz_text);
    puts("\"];");
}

static void print_side(const struct tree *tree, const hilo_decision *node, enum reply reply)
{
    const hilo_problem *problem = tree_problem(tree);
    const struct range side =
        range_after(problem, (struct range){node->from, node->to}, node->guess, reply);
    if (side.from > side.to || (tree->pick && reply != reply_to(problem, node->guess, tree->pick)))
        return;
    printf("  " VERTEX " -> " VERTEX " [label=\"%s\"];\n", node->from, node->to, side.from, side.to,
           reply_text(problem, reply));
    if (!needs_guess(problem, side) || node->depth == tree->depth)
        print_leaf(problem, side);
}

static hilo_status print_node(void *state, const hilo_decision *node, hilo_error *error)
{
    const struct tree *tree = state;
    const struct range range = {node->from, node->to};
    struct outlook_text outlook;
    TRY(outlook_of(tree->solution, range, &outlook, error));
    printf("  " VERTEX " [label=\"", range.from, range.to);
    print_range(tree_problem(tree), range, write_graphviz_text);
    printf("\\nguess ");
    print_candidate(tree_problem(tree), node->guess, write_graphviz_text);
    printf("\\npay %s\"];\n", outlook.text);
    print_side(tree, node, REPLY_LOWER);
    print_side(tree, node, REPLY_HIGHER);
    return ferror(stdout) ? stream_flush(stdout, "standard output", error) : HILO_OK;
}

hilo_status tree_print_dot(const struct tree *tree, hilo_error *error)
{
    struct tree state = *tree;
    const struct range whole = {tree->from, tree->to};
    puts("digraph strategy {\n  ordering=out;\n  node [shape=box, style=rounded];");
    if (!needs_guess(tree_problem(tree), whole))
        print_leaf(tree_problem(tree), whole);
    TRY(tree_visit(tree, print_node, &state, error));
    puts("}");
    return HILO_OK;
}
