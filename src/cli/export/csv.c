/* A line for each range, in the user's units. */
#include "base/error.h"
#include "base/text.h"
#include "cli/export/export.h"
#include "cli/export/strips.h"
#include "cli/output/output_file.h"
#include "cli/output/print.h"
#include "cli/output/units.h"
#include "cli/process/signals.h"

struct csv {
    const struct task *task;
    const struct output_file *file;
    bool guesses;
    struct buffer text;
};

static hilo_status add_guess(struct csv *csv, uint64_t from, uint64_t to, hilo_error *error)
{
    uint64_t guess;
    TRY(signals_check(error));
    TRY(hilo_solution_guess(csv->task->solution, from, to, &guess, error));
    buffer_add_char(&csv->text, ',');
    if (guess != HILO_NO_GUESS)
        buffer_add_integer(&csv->text, guess);
    return HILO_OK;
}

static hilo_status write_row(void *argument, uint64_t from, const int64_t *cells, hilo_error *error)
{
    struct csv *csv = argument;
    struct buffer *text = &csv->text;
    const unsigned decimals = total_decimals(hilo_problem_describe(csv->task->problem));
    const struct short_text start = u128_text(from);
    const size_t start_length = strlen(start.text);
    for (uint64_t to = from; to <= csv->task->to; to++) {
        buffer_add(text, start.text, start_length);
        buffer_add_char(text, ',');
        buffer_add_integer(text, to);
        buffer_add_char(text, ',');
        buffer_add_amount(text, scaled_by((uint64_t)cells[to - from], decimals));
        if (csv->guesses)
            TRY(add_guess(csv, from, to, error));
        buffer_add_char(text, '\n');
    }
    return buffer_write(text, csv->file->stream, csv->file->name, error);
}

hilo_status csv_write(const struct task *task, bool guesses, const struct output_file *file,
                      hilo_error *error)
{
    const bool expected = hilo_problem_describe(task->problem)->objective == HILO_EXPECTED;
    struct csv csv = {.task = task, .file = file, .guesses = guesses};
    buffer_format(&csv.text, "from,to,%s%s\n", expected ? "total" : "cost",
                  guesses ? ",guess" : "");
    const hilo_status status = for_each_row(task, write_row, &csv, error);
    buffer_free(&csv.text);
    return status;
}
