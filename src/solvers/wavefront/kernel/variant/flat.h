/* Reading an expected-cost tile in either form of tiles/grid.h, and writing a flat one out. */
#ifndef HILO_KERNEL_VARIANT_FLAT_H
#define HILO_KERNEL_VARIANT_FLAT_H

#include "solvers/wavefront/kernel/variant/view.h"

#define read_column VARIANT(read_column)
#define write_terms VARIANT(write_terms)
#define lower_to_terms VARIANT(lower_to_terms)
#define find_terms VARIANT(find_terms)
#define measure_terms VARIANT(measure_terms)
#define no_cell_above VARIANT(no_cell_above)

struct held_tile {
    const cell *cells; /* or, if it is flat, its terms */
    struct tile_form form;
};

/* The first rows of a tile, which the last splits of the segment above it read. */
enum {
    HEAD_ROWS = 2,
    HEAD_CELLS = HEAD_ROWS * MAX_TILE_SIDE
};

INLINE size_t head_at(size_t row, size_t panel)
{
    return (panel * HEAD_ROWS + row) * BLOCK;
}

INLINE lanes read_row(const struct tile_view *view, struct held_tile tile, size_t row, size_t panel)
{
    if (!tile.form.flat)
        return lanes_load(tile.cells + row_at(view, row, panel));
    return lanes_add(lanes_of(tile.cells[row]),
                     lanes_load(tile.cells + view->side + panel * BLOCK));
}

INLINE cell read_cell(const struct tile_view *view, struct held_tile tile, size_t row,
                      size_t column)
{
    return tile.form.flat ? tile.cells[row] + tile.cells[view->side + column]
                          : tile.cells[grid_cell_offset(view->side, row, column)];
}

void read_column(const struct tile_view *view, struct held_tile tile, size_t column,
                 cell *restrict cells);

/* Sets each cell to the sum of its row's term and its column's. */
void write_terms(const struct tile_view *view, const cell *terms);

/* The same where that is less. No cell is above `ceiling`. Returns the cells that it tried. */
size_t lower_to_terms(const struct tile_view *view, const cell *terms, const cell *ceiling);

/* Whether the cells are flat. If not, the terms mean nothing. */
bool find_terms(const struct tile_view *view, cell *terms);

/* Terms that no cell is above: the first column, and what each column needs on top of it. */
void measure_terms(const struct tile_view *view, cell *terms);

bool no_cell_above(const struct tile_view *view, struct held_tile tile, const cell *by_row,
                   const cell *by_column);

#endif
