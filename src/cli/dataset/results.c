#include "cli/dataset/results.h"

#include "base/error.h"
#include "cli/dataset/view.h"
#include "cli/output/units.h"
#include "cli/problem/answer.h"
#include "cli/process/signals.h"

#include <stdlib.h>

struct results {
    struct json_writer *json;
    hilo_solution *solution;
    struct view view;
    hilo_value total;
    int64_t *row;    /* T(i,k) at [k], for k = 0..n */
    int64_t *column; /* T(k,n) at [k], for k = 1..n+1 */
};

static hilo_status put_optimal_guesses(const struct results *self, hilo_error *error)
{
    const struct view *view = &self->view;
    const size_t n = view->n;
    const uint64_t weight = view_weight(view, 1, n);
    TRY(hilo_solution_copy(self->solution, 1, 1, 1, n, self->row + 1, error));
    TRY(hilo_solution_copy(self->solution, 1, n, n, 1, self->column + 1, error));
    json_open_array(self->json, "optimal_guesses");
    for (size_t k = 1; k < n + view->gap; k++) {
        const u128 value = view_guess_value(view, weight, k, (uint64_t)self->row[k - view->gap],
                                            (uint64_t)self->column[k + 1]);
        if (n > 1 ? value == value_to_u128(self->total) : view->spec->rules == HILO_CONFIRM)
            json_put_digits(self->json, NULL, k);
    }
    json_close_array(self->json);
    return HILO_OK;
}

static hilo_status put_answer(const struct results *self, hilo_error *error)
{
    uint64_t guess;
    TRY(hilo_solution_guess(self->solution, 1, self->view.n, &guess, error));
    json_open_object(self->json, "answer");
    answer_put_cost(self->json, self->view.problem, 1, self->view.n, self->total);
    answer_put_guess(self->json, "first_guess", guess);
    TRY(put_optimal_guesses(self, error));
    json_close_object(self->json);
    return HILO_OK;
}

static hilo_status put_values(const struct results *self, hilo_error *error)
{
    const size_t n = self->view.n;
    json_open_array(self->json, "values");
    for (size_t i = 1; i <= n; i++) {
        TRY(hilo_solution_copy(self->solution, i, i, 1, n + 1 - i, self->row + i, error));
        json_open_array(self->json, NULL);
        for (size_t j = i; j <= n; j++)
            json_put_digits(self->json, NULL, (uint64_t)self->row[j]);
        json_close_array(self->json);
    }
    json_close_array(self->json);
    return HILO_OK;
}

static hilo_status put_guesses(const struct results *self, hilo_error *error)
{
    json_open_array(self->json, "guesses");
    for (size_t i = 1; i <= self->view.n; i++) {
        TRY(signals_check(error));
        json_open_array(self->json, NULL);
        for (size_t j = i; j <= self->view.n; j++) {
            uint64_t guess;
            TRY(hilo_solution_guess(self->solution, i, j, &guess, error));
            answer_put_guess(self->json, NULL, guess);
        }
        json_close_array(self->json);
    }
    json_close_array(self->json);
    return HILO_OK;
}

static hilo_status put_table(const struct results *self, hilo_error *error)
{
    json_open_object(self->json, "table");
    TRY(put_values(self, error));
    TRY(put_guesses(self, error));
    json_close_object(self->json);
    return HILO_OK;
}

static hilo_status put_nodes(struct json_writer *json, hilo_walk *walk, hilo_error *error)
{
    uint64_t max_guesses = 0;
    const hilo_decision *node;
    json_open_array(json, "nodes");
    for (;;) {
        TRY(hilo_walk_next(walk, &node, error));
        if (!node)
            break;
        json_open_object(json, NULL);
        json_put_digits(json, "from", node->from);
        json_put_digits(json, "to", node->to);
        json_put_digits(json, "guess", node->guess);
        json_close_object(json);
        max_guesses = MAX(max_guesses, node->depth);
    }
    json_close_array(json);
    json_put_count(json, "max_guesses", max_guesses);
    return HILO_OK;
}

/* Not shared with `hilo strategy`, whose JSON may gain fields. */
static hilo_status put_strategy(const struct results *self, hilo_error *error)
{
    hilo_walk *walk;
    TRY(hilo_walk_create(self->solution, NULL, &walk, error));
    json_open_object(self->json, "strategy");
    json_put_amount(self->json, "cost",
                    range_cost(self->view.problem, 1, self->view.n, self->total));
    const hilo_status status = put_nodes(self->json, walk, error);
    json_close_object(self->json);
    hilo_walk_destroy(walk);
    return status;
}

static hilo_status put_all(struct results *self, unsigned extras, hilo_error *error)
{
    TRY(hilo_solution_cost(self->solution, 1, self->view.n, &self->total, error));
    TRY(put_answer(self, error));
    if (set_has(extras, EXTRA_TABLE))
        TRY(put_table(self, error));
    return set_has(extras, EXTRA_STRATEGY) ? put_strategy(self, error) : HILO_OK;
}

hilo_status results_put(struct json_writer *json, hilo_solution *solution, unsigned extras,
                        hilo_error *error)
{
    struct results self = {
        .json = json, .solution = solution, .view = view_of(hilo_solution_problem(solution))};
    self.row = calloc(2 * (self.view.n + 2), sizeof *self.row);
    if (!self.row)
        return FAIL_ALLOCATION(error);
    self.column = self.row + self.view.n + 2;
    const hilo_status status = put_all(&self, extras, error);
    free(self.row);
    return status;
}
