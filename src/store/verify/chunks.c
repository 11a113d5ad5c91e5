#include "store/verify/verify.h"

#include "base/monitor.h"
#include "base/text.h"

#include <stdlib.h>

/* Adds up the ranges among cells `ranges` of a row. False unless just those are not negative. */
static bool add_row(const int64_t *cells, size_t side, struct span ranges, u128 *sum)
{
    int64_t fill = -1;
    for (size_t i = 0; i < ranges.first; i++)
        fill &= cells[i];
    for (size_t i = ranges.end; i < side; i++)
        fill &= cells[i];
    /* In halves, which cannot overflow in a row, so that the loop is vectorised. */
    uint64_t bits = 0;
    uint64_t low = 0;
    uint64_t high = 0;
    for (size_t i = ranges.first; i < ranges.end; i++) {
        bits |= (uint64_t)cells[i];
        low += (uint32_t)cells[i];
        high += (uint64_t)cells[i] >> 32;
    }
    *sum += ((u128)high << 32) + low;
    return fill == -1 && bits <= INT64_MAX;
}

static hilo_status add_chunk(struct reader *reader, struct chunk_id id, int64_t *row_cells,
                             u128 *sum, hilo_error *error)
{
    const struct layout *layout = &reader->manifest.layout;
    const struct span rows = layout_span(layout, id.row);
    const struct span columns = layout_span(layout, id.column);
    const void *chunk;
    TRY(reader_chunk(reader, id, &chunk, error));
    for (size_t row = 0; row < layout->side; row++) {
        struct span ranges = {0, 0};
        if (rows.first + row < rows.end)
            ranges = (struct span){id.row == id.column ? row : 0, columns.end - columns.first};
        chunk_widen(layout, chunk, row * layout->side, layout->side, row_cells);
        if (!add_row(row_cells, layout->side, ranges, sum))
            return FAIL(error, HILO_DAMAGED, "%s/%s is damaged: its row %zu is malformed",
                        reader->folder.path, chunk_name(id).text, row);
    }
    return HILO_OK;
}

static hilo_status add_chunks(struct reader *reader, const hilo_options *options,
                              int64_t *row_cells, u128 *sum, hilo_error *error)
{
    const size_t count = layout_chunk_count(&reader->manifest.layout);
    for (struct chunk_id id = {0, 0}; chunk_index(id) < count; id = chunk_after(id)) {
        const size_t done = chunk_index(id);
        TRY(monitor_poll(options, &(hilo_progress){(double)done / (double)count, done, "chunks"},
                         error));
        TRY(add_chunk(reader, id, row_cells, sum, error));
    }
    return HILO_OK;
}

static hilo_status refuse_stray(const struct entry *entry, hilo_error *error)
{
    struct chunk_id id;
    if (chunk_parse_name(entry->name, &id) && id.row > id.column)
        return FAIL(error, HILO_DAMAGED, "%s/%s lies below the diagonal, where no chunk belongs",
                    entry->folder->path, entry->path);
    return HILO_OK;
}

hilo_status verify_sum(const struct reader *reader, u128 sum, hilo_error *error)
{
    if (sum == reader->manifest.sum)
        return HILO_OK;
    return FAIL(error, HILO_DAMAGED, "%s is damaged: its cells add up to %s, not to %s",
                reader->folder.path, u128_text(sum).text, u128_text(reader->manifest.sum).text);
}

hilo_status verify_chunks(struct reader *reader, const hilo_options *options, hilo_error *error)
{
    int64_t *row_cells = malloc(reader->manifest.layout.side * sizeof *row_cells);
    if (!row_cells)
        return FAIL_ALLOCATION(error);
    u128 sum = 0;
    const hilo_status status = add_chunks(reader, options, row_cells, &sum, error);
    free(row_cells);
    TRY(status);
    TRY(verify_sum(reader, sum, error));
    return folder_list(&reader->folder, "table", refuse_stray, NULL, error);
}
