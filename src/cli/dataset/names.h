/* The names in a dataset's folder. */
#ifndef HILO_CLI_DATASET_NAMES_H
#define HILO_CLI_DATASET_NAMES_H

#include "base/folder.h"

#define DATASET_KIND "a dataset" /* for messages */

#define MANIFEST_NAME "manifest.json"
#define SUMS_NAME "SHA256SUMS"
#define JOURNAL_NAME "SHA256SUMS.unfinished" /* the sums of the parts written so far */

struct file_name {
    char text[64];
};

struct file_name part_name(uint64_t part);
struct file_name shard_name(uint64_t shard, uint64_t shards);

/* These accept only what the two above write. */
bool parse_part_name(const char *name, uint64_t *part);
bool parse_shard_name(const char *name, uint64_t *shard, uint64_t *shards);

struct path {
    char text[PATH_MAX];
};

/* Fails unless there is room for a shard's folder and a file in it. */
hilo_status check_folder_length(const char *folder, hilo_error *error);
struct path path_in(const struct folder *folder, const char *name);

/* Whether a dataset, or what is left of one, lies in the folder itself and not in shards. */
bool has_own_records(const struct folder *folder);

#endif
