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
