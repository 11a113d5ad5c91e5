/* All the deleting that a writer does. Files go one by one, and only those with names that the
 * format gives, so nothing of a user's is lost even from inside a store. */
#ifndef HILO_STORE_SWEEP_H
#define HILO_STORE_SWEEP_H

#include "base/folder.h"

/* Removes half-written files, and chunks below the diagonal. */
hilo_status sweep_litter(const struct folder *folder, hilo_error *error);

/* Visits the folders of chunks. */
hilo_status sweep_list_chunks(const struct folder *folder, folder_visitor *visit,
                              hilo_error *error);

/* Removes what tells a Zarr reader that there is a table. */
hilo_status sweep_completeness(const struct folder *folder, hilo_error *error);

/* Removes the problem and its table. The folder stays marked as a store. */
hilo_status sweep_store(const struct folder *folder, hilo_error *error);

#endif
