/* A line for each range, in the user's units. */
#include "base/error.h"
#include "cli/export/sheet.h"
#include "cli/process/signals.h"

static hilo_status add_guess(struct sheet *sheet, uint64_t from, uint64_t to, hilo_error *error)
{
    uint64_t guess;
    TRY(signals_check(error));
    TRY(hilo_solution_guess(sheet->task->solution, from, to, &guess, error));
    buffer_add_char(&sheet->out, ',');
    if (guess != HILO_NO_GUESS)
        buffer_add_integer(&sheet->out, guess);
    return HILO_OK;
}

static hilo_status add_lines(struct sheet *sheet, uint64_t from, const int64_t *cells,
                             hilo_error *error)
{
    struct buffer *text = &sheet->out;
    const unsigned decimals = hilo_problem_decimals(sheet->task->problem);
    const struct short_text start = u128_text(from);
    const size_t start_length = strlen(start.text);
    for (uint64_t to = from; to <= sheet->task->to; to++) {
        buffer_add(text, start.text, start_length);
        buffer_add_char(text, ',');
        buffer_add_integer(text, to);
        buffer_add_char(text, ',');
        buffer_add_amount(text, scaled_by((uint64_t)cells[to - from], decimals));
        if (sheet->guesses)
            TRY(add_guess(sheet, from, to, error));
        buffer_add_char(text, '\n');
    }
    return HILO_OK;
}

hilo_status csv_write(struct sheet *sheet, hilo_error *error)
{
    const bool expected = hilo_problem_describe(sheet->task->problem)->objective == HILO_EXPECTED;
    buffer_format(&sheet->out, "from,to,%s%s\n", expected ? "total" : "cost",
                  sheet->guesses ? ",guess" : "");
    return sheet_write(sheet, add_lines, error);
}
