#include "solution/comparison.h"

#include "base/monitor.h"

#include <stdlib.h>

/* Both copies of a piece stay in the processor's cache. */
enum {
    PIECE_ROWS = 64,
    PIECE_COLUMNS = 512
};

/* The same rectangle of both tables. */
struct piece {
    uint64_t from, to;
    size_t rows, columns;
    int64_t got[PIECE_ROWS * PIECE_COLUMNS];
    int64_t exact[PIECE_ROWS * PIECE_COLUMNS];
};

static void count_wrong_cell(hilo_comparison *comparison, uint64_t from, uint64_t to, uint64_t got,
                             uint64_t exact)
{
    if (comparison->wrong_cells++ == 0 || to < comparison->to ||
        (to == comparison->to && from > comparison->from)) {
        comparison->from = from;
        comparison->to = to;
        comparison->got = got;
        comparison->exact = exact;
    }
    comparison->largest_error = MAX(comparison->largest_error, MAX(got, exact) - MIN(got, exact));
}

static void compare_piece(const struct piece *piece, hilo_comparison *comparison)
{
    for (size_t row = 0; row < piece->rows; row++) {
        const uint64_t from = piece->from + row;
        const int64_t *got = piece->got + row * piece->columns;
        const int64_t *exact = piece->exact + row * piece->columns;
        const size_t first_column = MAX(from, piece->to) - piece->to;
        comparison->cells += piece->columns - first_column;
        for (size_t column = first_column; column < piece->columns; column++) {
            if (got[column] != exact[column])
                count_wrong_cell(comparison, from, piece->to + column, (uint64_t)got[column],
                                 (uint64_t)exact[column]);
        }
    }
}

static hilo_status compare_pieces(hilo_solution *tried, hilo_solution *exact, struct piece *piece,
                                  const hilo_options *options, hilo_comparison *comparison,
                                  hilo_error *error)
{
    const hilo_problem_spec *spec = &exact->problem->spec;
    const double all_cells = (double)value_to_u128(exact->summary.cells);
    for (piece->from = spec->from; piece->from <= spec->to; piece->from += PIECE_ROWS) {
        piece->rows = MIN(spec->to - piece->from + 1, PIECE_ROWS);
        for (piece->to = piece->from; piece->to <= spec->to; piece->to += PIECE_COLUMNS) {
            piece->columns = MIN(spec->to - piece->to + 1, PIECE_COLUMNS);
            TRY(hilo_solution_copy(tried, piece->from, piece->to, piece->rows, piece->columns,
                                   piece->got, error));
            TRY(hilo_solution_copy(exact, piece->from, piece->to, piece->rows, piece->columns,
                                   piece->exact, error));
            compare_piece(piece, comparison);
            TRY(monitor_poll(options,
                             &(hilo_progress){(double)comparison->cells / all_cells,
                                              comparison->cells, "comparisons"},
                             error));
        }
    }
    return HILO_OK;
}

hilo_status solutions_compare(hilo_solution *tried, hilo_solution *exact,
                              const hilo_options *options, hilo_comparison *comparison,
                              hilo_error *error)
{
    *comparison = (hilo_comparison){0};
    if (hilo_problem_decimals(tried->problem) != hilo_problem_decimals(exact->problem))
        return FAIL(error, HILO_INVALID, "the two solutions have different units");
    struct piece *piece = malloc(sizeof *piece);
    if (!piece)
        return FAIL_ALLOCATION(error);
    const hilo_status status = compare_pieces(tried, exact, piece, options, comparison, error);
    free(piece);
    return status;
}
