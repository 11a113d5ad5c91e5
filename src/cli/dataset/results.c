#include "cli/dataset/results.h"

#include "base/error.h"
#include "cli/problem/answer.h"
#include "cli/process/signals.h"

struct results {
    struct json_writer *json;
    hilo_solution *solution;
    const hilo_problem *problem;
    size_t n;
    hilo_value total;
};

static hilo_status put_optimal_guesses(const struct results *self, uint64_t guess,
                                       hilo_error *error)
{
    json_open_array(self->json, "optimal_guesses");
    while (guess != HILO_NO_GUESS) {
        json_put_digits(self->json, NULL, guess);
        TRY(hilo_solution_next_guess(self->solution, 1, self->n, guess, &guess, error));
    }
    json_close_array(self->json);
    return HILO_OK;
}

static hilo_status put_answer(const struct results *self, hilo_error *error)
{
    uint64_t guess;
    TRY(hilo_solution_guess(self->solution, 1, self->n, &guess, error));
    json_open_object(self->json, "answer");
    answer_put_cost(self->json, self->problem, 1, self->n, self->total);
    answer_put_guess(self->json, "first_guess", guess);
    TRY(put_optimal_guesses(self, guess, error));
    json_close_object(self->json);
    return HILO_OK;
}

static hilo_status put_values(const struct results *self, hilo_error *error)
{
    json_open_array(self->json, "values");
    for (size_t i = 1; i <= self->n; i++) {
        json_open_array(self->json, NULL);
        for (size_t j = i; j <= self->n; j++) {
            hilo_value value;
            TRY(hilo_solution_cost(self->solution, i, j, &value, error));
            json_put_digits(self->json, NULL, value_to_u128(value));
        }
        json_close_array(self->json);
    }
    json_close_array(self->json);
    return HILO_OK;
}

static hilo_status put_guesses(const struct results *self, hilo_error *error)
{
    json_open_array(self->json, "guesses");
    for (size_t i = 1; i <= self->n; i++) {
        TRY(signals_check(error));
        json_open_array(self->json, NULL);
        for (size_t j = i; j <= self->n; j++) {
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
                    hilo_problem_amount(self->problem, 1, self->n, self->total));
    const hilo_status status = put_nodes(self->json, walk, error);
    json_close_object(self->json);
    hilo_walk_destroy(walk);
    return status;
}

hilo_status results_put(struct json_writer *json, hilo_solution *solution, unsigned extras,
                        hilo_error *error)
{
    struct results self = {json, solution, .problem = hilo_solution_problem(solution)};
    self.n = hilo_problem_describe(self.problem)->to;
    TRY(hilo_solution_cost(solution, 1, self.n, &self.total, error));
    TRY(put_answer(&self, error));
    if (set_has(extras, EXTRA_TABLE))
        TRY(put_table(&self, error));
    return set_has(extras, EXTRA_STRATEGY) ? put_strategy(&self, error) : HILO_OK;
}
