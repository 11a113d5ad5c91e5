#include "store/layout.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct chunk_id chunk_at(size_t index)
{
    /* The root is exact enough for any index below 2^48. */
    const size_t column = (size_t)((sqrt(8 * (double)index + 1) - 1) / 2);
    return (struct chunk_id){index - column * (column + 1) / 2, column};
}

struct chunk_name layout_chunk_name(const struct layout *layout, size_t index)
{
    const struct chunk_id id =
        layout->form == FORM_CORNERS ? (struct chunk_id){0, index} : chunk_at(index);
    struct chunk_name name;
    (void)snprintf(name.text, sizeof name.text, "%s/%zu.%zu", layout_folder(layout), id.row,
                   id.column);
    return name;
}

bool chunk_parse_name(const char *name, struct chunk_id *id)
{
    char *rest;
    id->row = strtoull(name, &rest, 10);
    if (*rest != '.')
        return false;
    id->column = strtoull(rest + 1, NULL, 10);
    struct chunk_name plain;
    (void)snprintf(plain.text, sizeof plain.text, "%zu.%zu", id->row, id->column);
    return strcmp(name, plain.text) == 0;
}

void chunk_widen(const struct layout *layout, const void *chunk, size_t offset, size_t count,
                 int64_t *cells)
{
    if (layout->cell_bytes == sizeof(int64_t)) {
        memcpy(cells, (const int64_t *)chunk + offset, count * sizeof *cells);
        return;
    }
    const int32_t *narrow = (const int32_t *)chunk + offset;
    for (size_t i = 0; i < count; i++)
        cells[i] = narrow[i];
}
