#include "cli/bisect/plan.h"

#include "base/error.h"
#include "base/integer.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_GROUPS = 8192,      /* a table of a fraction of a second */
    MOST_CUBIC_GROUPS = 2048 /* the same, if every split is tried */
};

#define NO_COMMIT SIZE_MAX
/* The dearest test and the total weight are scaled to at most these, so that cells fit 64 bits. */
#define COST_UNITS 1e7
#define WEIGHT_UNITS 1e8

struct place {
    size_t group;
    bool leads_to_test; /* it or an ancestor can be tested */
};

struct group {
    size_t end; /* its commit on the line */
    double weight;
    size_t tests; /* its other commits that can be tested... */
    double time;  /* ...and their costs together */
};

struct line {
    const struct history *history;
    struct goal goal;
    struct place *places; /* by commit */
    struct group *groups; /* newest first */
    size_t count;
    uint64_t *costs, *weights; /* oldest first, for the library */
};

static const size_t *parents_of(const struct history *history, size_t commit, size_t *count)
{
    *count = history->commits[commit].parent_count;
    return history->parents + history->commits[commit].first_parent;
}

/* The first parent that is of any use. */
static size_t step_back(const struct line *line, size_t commit)
{
    size_t count;
    const size_t *parents = parents_of(line->history, commit, &count);
    for (size_t at = 0; at < count; at++) {
        if (line->places[parents[at]].leads_to_test)
            return parents[at];
    }
    return NO_COMMIT;
}

static void trace_line(struct line *line)
{
    const struct history *history = line->history;
    for (size_t commit = 0; commit < history->count; commit++)
        line->places[commit] = (struct place){0, history_can_test(history, commit) ||
                                                     step_back(line, commit) != NO_COMMIT};
    for (size_t commit = history->count - 1; commit != NO_COMMIT;
         commit = step_back(line, commit)) {
        if (line->count == 0 || history_can_test(history, commit))
            line->groups[line->count++].end = commit;
    }
}

/* Of a very long line, only the cheapest of each few neighbours is a test for now. */
static void thin_out(struct line *line)
{
    const struct commit *commits = line->history->commits;
    const bool cubic =
        line->goal.objective == HILO_WORST && line->goal.if_bad + line->goal.if_good > 0;
    const size_t stride = divide_up(line->count, cubic ? MOST_CUBIC_GROUPS : MOST_GROUPS);
    size_t kept = 1;
    for (size_t at = 1; at < line->count; at++) {
        const size_t end = line->groups[at].end;
        if ((at - 1) % stride == 0)
            line->groups[kept++].end = end;
        else if (commits[end].cost < commits[line->groups[kept - 1].end].cost)
            line->groups[kept - 1].end = end;
    }
    line->count = kept;
}

/* A commit belongs to the oldest group whose end descends from it. */
static void fill_groups(struct line *line)
{
    const struct history *history = line->history;
    for (size_t at = 0; at < line->count; at++)
        line->places[line->groups[at].end].group = at;
    for (size_t commit = history->count; commit-- > 0;) {
        const size_t own = line->places[commit].group;
        struct group *group = &line->groups[own];
        group->weight += history->commits[commit].weight;
        if (commit != group->end && history_can_test(history, commit)) {
            group->tests++;
            group->time += history->commits[commit].cost;
        }
        size_t count;
        const size_t *parents = parents_of(history, commit, &count);
        for (size_t at = 0; at < count; at++)
            line->places[parents[at]].group = MAX(line->places[parents[at]].group, own);
    }
}

/* Halving, at the mean cost. */
static double time_within(const struct group *group, struct goal goal)
{
    const double tests = (double)group->tests;
    return tests > 0 ? (group->time / tests + (goal.if_bad + goal.if_good) / 2) * log2(tests + 1)
                     : 0;
}

/* A power of ten, so that round numbers stay exact. */
static double scale_for(double most, double units)
{
    return most > 0 ? pow(10, floor(log10(units / most))) : units;
}

/* Returns the scale of the costs. A commit of no weight may still be the culprit, and of tests that
 * cost nothing, fewer are still better. */
static double scale_numbers(struct line *line)
{
    const struct commit *commits = line->history->commits;
    double dearest = 0;
    double weight = 0;
    for (size_t at = 0; at < line->count; at++) {
        dearest = at > 0 ? fmax(dearest, commits[line->groups[at].end].cost) : 0;
        weight += line->groups[at].weight;
    }
    const double cost_scale =
        scale_for(dearest + fmax(line->goal.if_bad, line->goal.if_good), COST_UNITS);
    const double weight_scale = scale_for(weight, WEIGHT_UNITS);
    for (size_t at = 0; at < line->count; at++) {
        const struct group *group = &line->groups[line->count - 1 - at];
        line->costs[at] = at + 1 < line->count
                              ? MAX((uint64_t)llround(commits[group->end].cost * cost_scale), 1)
                              : 0;
        line->weights[at] = MAX((uint64_t)llround(group->weight * weight_scale), 1);
    }
    return cost_scale;
}

static double whole_time(const struct line *line, double on_line)
{
    double weight = 0;
    double weighted = 0;
    double longest = 0;
    for (size_t at = 0; at < line->count; at++) {
        const double time = time_within(&line->groups[line->count - 1 - at], line->goal);
        weight += (double)line->weights[at];
        weighted += (double)line->weights[at] * time;
        longest = fmax(longest, time);
    }
    return line->goal.objective == HILO_WORST ? on_line + longest : (on_line + weighted) / weight;
}

static hilo_status solve_line(struct line *line, hilo_context *context, struct next_test *next,
                              hilo_error *error)
{
    const double scale = scale_numbers(line);
    const hilo_problem_spec spec = {.size = sizeof spec,
                                    .to = line->count,
                                    .objective = line->goal.objective,
                                    .lower_overhead = (uint64_t)llround(line->goal.if_bad * scale),
                                    .higher_overhead =
                                        (uint64_t)llround(line->goal.if_good * scale),
                                    .rules = HILO_BISECT,
                                    .costs = line->costs,
                                    .weights = line->weights};
    hilo_problem *problem;
    hilo_solution *solution;
    TRY(hilo_problem_create(&spec, &problem, error));
    hilo_status status = hilo_solve(context, problem, NULL, &solution, error);
    hilo_problem_destroy(problem);
    TRY(status);
    hilo_value total;
    uint64_t guess;
    status = hilo_solution_cost(solution, 1, line->count, &total, error);
    if (status == HILO_OK)
        status = hilo_solution_guess(solution, 1, line->count, &guess, error);
    hilo_solution_destroy(solution);
    TRY(status);
    *next = (struct next_test){&line->history->commits[line->groups[line->count - guess].end],
                               whole_time(line, (double)total.low / scale)};
    return HILO_OK;
}

static hilo_status plan_line(struct line *line, hilo_context *context, struct next_test *next,
                             hilo_error *error)
{
    trace_line(line);
    if (line->count == 1)
        return HILO_OK;
    thin_out(line);
    fill_groups(line);
    return solve_line(line, context, next, error);
}

hilo_status plan_next_test(const struct history *history, struct goal goal, hilo_context *context,
                           struct next_test *next, hilo_error *error)
{
    const size_t count = history->count;
    *next = (struct next_test){0};
    if (count == 0)
        return HILO_OK;
    struct line line = {.history = history,
                        .goal = goal,
                        .places = calloc(count, sizeof *line.places),
                        .groups = calloc(count, sizeof *line.groups),
                        .costs = calloc(count, sizeof *line.costs),
                        .weights = calloc(count, sizeof *line.weights)};
    const hilo_status status = line.places && line.groups && line.costs && line.weights
                                   ? plan_line(&line, context, next, error)
                                   : FAIL_ALLOCATION(error);
    free(line.places);
    free(line.groups);
    free(line.costs);
    free(line.weights);
    return status;
}
