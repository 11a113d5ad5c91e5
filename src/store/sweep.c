#include "store/sweep.h"

#include "base/error.h"
#include "store/vectors.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static hilo_status remove_temporary(const struct entry *entry, hilo_error *error)
{
    const bool temporary = strncmp(entry->name, TEMPORARY_PREFIX, strlen(TEMPORARY_PREFIX)) == 0;
    return temporary ? folder_remove(entry->folder, entry->path, error) : HILO_OK;
}

static hilo_status remove_table_litter(const struct entry *entry, hilo_error *error)
{
    struct chunk_id id;
    if (chunk_parse_name(entry->name, &id) && id.row > id.column)
        return folder_remove(entry->folder, entry->path, error);
    return remove_temporary(entry, error);
}

hilo_status sweep_litter(const struct folder *folder, hilo_error *error)
{
    TRY(folder_list(folder, ".", remove_temporary, NULL, error));
    for (enum vector vector = 0; vector < VECTOR_COUNT; vector++)
        TRY(folder_list(folder, vector_names[vector], remove_temporary, NULL, error));
    return folder_list(folder, "table", remove_table_litter, NULL, error);
}

static hilo_status remove_chunk(const struct entry *entry, hilo_error *error)
{
    struct chunk_id id;
    return chunk_parse_name(entry->name, &id) ? folder_remove(entry->folder, entry->path, error)
                                              : HILO_OK;
}

static hilo_status remove_vector(const struct entry *entry, hilo_error *error)
{
    if (strcmp(entry->name, "0") == 0 || strcmp(entry->name, ARRAY_FILE) == 0)
        return folder_remove(entry->folder, entry->path, error);
    return remove_temporary(entry, error);
}

hilo_status sweep_completeness(const struct folder *folder, hilo_error *error)
{
    TRY(folder_remove(folder, CONSOLIDATED_FILE, error));
    return folder_remove(folder, TABLE_FILE, error);
}

hilo_status sweep_store(const struct folder *folder, hilo_error *error)
{
    /* The store stops looking complete before it loses its first chunk. */
    TRY(sweep_completeness(folder, error));
    TRY(folder_remove(folder, ATTRIBUTES_FILE, error));
    TRY(folder_list(folder, "table", remove_chunk, NULL, error));
    for (enum vector vector = 0; vector < VECTOR_COUNT; vector++) {
        TRY(folder_list(folder, vector_names[vector], remove_vector, NULL, error));
        unlinkat(folder->descriptor, vector_names[vector], AT_REMOVEDIR); /* if it is empty */
    }
    return HILO_OK;
}
