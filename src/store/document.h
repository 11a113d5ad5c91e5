/* Small JSON objects, as Zarr keeps its metadata. */
#ifndef HILO_STORE_DOCUMENT_H
#define HILO_STORE_DOCUMENT_H

#include "base/folder.h"

#include <json.h>

/* Fails with HILO_DAMAGED unless the file holds one JSON object. Free it with json_object_put. */
hilo_status document_read(const struct folder *folder, const char *name, json_object **document,
                          hilo_error *error);

/* Fails with HILO_DAMAGED unless every member of the object in `expected` is also in `document`,
 * with the same value. */
hilo_status document_match(const struct folder *folder, const char *name,
                           const json_object *document, const char *expected, hilo_error *error);

/* Replaces a file by the object in `text`, which ends in "\n}\n", and the file's other members. */
hilo_status document_update(const struct folder *folder, const char *name, const char *text,
                            hilo_error *error);

/* A member that is missing, or of another type, reads as 0 or as "". */
uint64_t document_number(const json_object *document, const char *key);
const char *document_text(const json_object *document, const char *key);
bool document_flag(const json_object *document, const char *key);

#endif
