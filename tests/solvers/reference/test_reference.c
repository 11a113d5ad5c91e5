/* `reference` against the game itself: every decision tree is built, and played for every hidden
 * candidate. No recurrence is assumed. */
#include "problem/problem.h"
#include "support/problems.h"

enum {
    LARGEST = 7
};

struct range {
    uint64_t from;
    uint64_t to;
};

/* A tree under construction: what each hidden candidate has paid, and the ranges still open. */
struct tree {
    uint64_t paid[LARGEST];
    struct range open[LARGEST + 1];
    size_t open_count;
    uint64_t first_guess;
};

struct search {
    const hilo_problem_spec *spec;
    u128 best;
    uint64_t first_guess;
};

static void score(struct search *search, const struct tree *tree)
{
    const hilo_problem_spec *spec = search->spec;
    u128 value = 0;
    for (size_t hidden = 0; hidden <= spec->to - spec->from; hidden++) {
        if (spec->objective == HILO_WORST)
            value = MAX(value, tree->paid[hidden]);
        else
            value += (u128)tree->paid[hidden] * spec->weights[hidden];
    }
    /* Trees come in order of their first guess. */
    if (value < search->best) {
        search->best = value;
        search->first_guess = tree->first_guess;
    }
}

static bool can_guess(const hilo_problem_spec *spec, uint64_t guess)
{
    return !spec->skips || spec->costs[guess - spec->from] != HILO_SKIP;
}

static void open_range(struct tree *tree, const hilo_problem_spec *spec, uint64_t from, uint64_t to)
{
    bool open = from == to && spec->rules == HILO_CONFIRM;
    for (uint64_t guess = from; guess < to; guess++)
        open |= can_guess(spec, guess);
    if (open)
        tree->open[tree->open_count++] = (struct range){from, to};
}

static void complete_in_every_way(struct search *search, struct tree tree)
{
    const hilo_problem_spec *spec = search->spec;
    if (tree.open_count == 0) {
        score(search, &tree);
        return;
    }
    const struct range range = tree.open[--tree.open_count];
    const bool bisect = spec->rules == HILO_BISECT;
    for (uint64_t guess = range.from; guess <= range.to - bisect; guess++) {
        if (!can_guess(spec, guess))
            continue;
        struct tree grown = tree;
        if (grown.first_guess == HILO_NO_GUESS)
            grown.first_guess = guess;
        for (uint64_t hidden = range.from; hidden <= range.to; hidden++) {
            if (hidden != guess || spec->rules != HILO_FREE_HIT)
                grown.paid[hidden - spec->from] += spec->costs[guess - spec->from];
            if (hidden > guess)
                grown.paid[hidden - spec->from] += spec->higher_overhead;
            else if (hidden < guess || bisect)
                grown.paid[hidden - spec->from] += spec->lower_overhead;
        }
        open_range(&grown, spec, range.from, bisect ? guess : guess - 1);
        open_range(&grown, spec, guess + 1, range.to);
        complete_in_every_way(search, grown);
    }
}

static void reference_finds_the_best_of_all_trees(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 8000; seed++) {
        struct recipe recipe = random_recipe(seed, 1 + seed % LARGEST);
        recipe.by_reply = seed & 1;
        recipe.skips = seed & 2;
        hilo_problem *problem = cook(&recipe);
        const hilo_problem_spec *spec = hilo_problem_describe(problem);
        struct search search = {spec, U128_MAX, HILO_NO_GUESS};
        struct tree root = {0};
        open_range(&root, spec, spec->from, spec->to);
        complete_in_every_way(&search, root);

        hilo_solution *solution =
            solve_with(problem, (struct engine){.kernel = HILO_KERNEL_REFERENCE});
        hilo_value cost;
        uint64_t guess;
        MUST(hilo_solution_cost(solution, spec->from, spec->to, &cost, &error));
        MUST(hilo_solution_guess(solution, spec->from, spec->to, &guess, &error));
        assert_true(value_to_u128(cost) == search.best);
        assert_int_equal(guess, search.first_guess);
        hilo_solution_destroy(solution);
        hilo_problem_destroy(problem);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(reference_finds_the_best_of_all_trees)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
