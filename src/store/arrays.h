/* What tells Zarr readers of a store's group and its arrays. */
#ifndef HILO_STORE_ARRAYS_H
#define HILO_STORE_ARRAYS_H

#include "store/manifest.h"

/* Those of either layout, and then NULL. */
extern const char *const array_folders[];

/* The table is described only if it is complete. */
hilo_status arrays_describe(const struct folder *folder, const struct manifest *manifest,
                            hilo_error *error);
hilo_status arrays_check(const struct folder *folder, const struct manifest *manifest,
                         hilo_error *error);

/* The guesses are added to a complete store, and no attribute tells of them. */
hilo_status arrays_describe_guesses(const struct folder *folder, const struct manifest *manifest,
                                    hilo_error *error);
hilo_status arrays_check_guesses(const struct folder *folder, const struct manifest *manifest,
                                 hilo_error *error);

/* Whether each names its dimensions. Only other readers need that. */
bool arrays_are_named(const struct folder *folder, const struct manifest *manifest);

#endif
