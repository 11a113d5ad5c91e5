#include "store/compact.h"

#include "base/error.h"

#include <stdlib.h>

hilo_status compact_read_table(struct codec *codec, const struct manifest *manifest,
                               struct corner_table *table, hilo_error *error)
{
    const struct layout *layout = &manifest->layout;
    const size_t lists = manifest_lists(manifest);
    uint64_t *offsets = malloc((lists + 1) * sizeof *offsets);
    *table = (struct corner_table){
        {offsets, layout->cell_bytes, .page_steps = layout->side * layout->side},
        manifest_posts(manifest),
        layout->trend};
    if (!offsets)
        return FAIL_ALLOCATION(error);
    TRY(codec_read(codec, OFFSETS_FILE, offsets, (lists + 1) * sizeof *offsets, error));
    bool sound = offsets[0] == 0 && offsets[lists] == layout->steps;
    for (size_t list = 0; list < lists; list++)
        sound &= offsets[list] <= offsets[list + 1];
    if (!sound)
        return FAIL(error, HILO_DAMAGED, "%s/%s is damaged: it is out of order",
                    codec->folder->path, OFFSETS_FILE);
    return HILO_OK;
}

hilo_status compact_read_page(struct codec *codec, const struct layout *layout, size_t page,
                              void *cells, hilo_error *error)
{
    const size_t bytes = layout_chunk_bytes(layout);
    TRY(buffer_reset(&codec->filtered, bytes, error));
    TRY(codec_read(codec, layout_chunk_name(layout, page).text, codec->filtered.data, bytes,
                   error));
    const bool wide = layout->cell_bytes == sizeof(int64_t);
    const size_t steps = layout->side * layout->side;
    const char *differences = codec->filtered.data;
    uint64_t sum = 0;
    for (size_t part = 0; part < 2; part++) {
        for (size_t i = 0; i < steps; i++) {
            sum += cell_get(differences, wide, part * steps + i);
            cell_set(cells, wide, 2 * i + part, sum);
        }
    }
    return HILO_OK;
}
