/* Reads the files of a compact store. */
#ifndef HILO_STORE_COMPACT_H
#define HILO_STORE_COMPACT_H

#include "store/manifest.h"

#define OFFSETS_FILE OFFSETS_FOLDER "/0"

/* Sets the table but for its pages. The caller frees its offsets, even if this fails. */
hilo_status compact_read_table(struct codec *codec, const struct manifest *manifest,
                               struct corner_table *table, hilo_error *error);

#endif
