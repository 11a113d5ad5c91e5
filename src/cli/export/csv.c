/* A line for each range, in the user's units. */
#include "base/error.h"
#include "base/text.h"
#include "cli/export/formats.h"
#include "cli/export/strips.h"
#include "cli/process/signals.h"

static hilo_status add_guess(const struct task *task, uint64_t from, uint64_t to,
                             struct buffer *text, hilo_error *error)
{
    uint64_t guess;
    TRY(signals_check(error));
    TRY(hilo_solution_guess(task->solution, from, to, &guess, error));
    buffer_add_char(text, ',');
    if (guess != HILO_NO_GUESS)
        buffer_add_integer(text, guess);
    return HILO_OK;
}

static hilo_status add_lines(const struct task *task, uint64_t from, const int64_t *cells,
                             bool guesses, struct buffer *text, hilo_error *error)
{
    const unsigned decimals = hilo_problem_decimals(task->problem);
    const struct short_text start = u128_text(from);
    const size_t start_length = strlen(start.text);
    for (uint64_t to = from; to <= task->to; to++) {
        buffer_add(text, start.text, start_length);
        buffer_add_char(text, ',');
        buffer_add_integer(text, to);
        buffer_add_char(text, ',');
        buffer_add_amount(text, scaled_by((uint64_t)cells[to - from], decimals));
        if (guesses)
            TRY(add_guess(task, from, to, text, error));
        buffer_add_char(text, '\n');
    }
    return HILO_OK;
}

static hilo_status add_costs(const struct task *task, uint64_t from, const int64_t *cells,
                             struct buffer *text, hilo_error *error)
{
    return add_lines(task, from, cells, false, text, error);
}

static hilo_status add_costs_and_guesses(const struct task *task, uint64_t from,
                                         const int64_t *cells, struct buffer *text,
                                         hilo_error *error)
{
    return add_lines(task, from, cells, true, text, error);
}

hilo_status csv_write(const struct task *task, bool guesses, const struct output_file *file,
                      hilo_error *error)
{
    const bool expected = hilo_problem_describe(task->problem)->objective == HILO_EXPECTED;
    struct buffer header = {0};
    buffer_format(&header, "from,to,%s%s\n", expected ? "total" : "cost", guesses ? ",guess" : "");
    return write_rows(task, header, guesses ? add_costs_and_guesses : add_costs, file, error);
}
