/* The names in a dataset's folder. */
#ifndef HILO_CLI_DATASET_NAMES_H
#define HILO_CLI_DATASET_NAMES_H

#include "base/folder.h"

enum {
    MAX_SHARDS = 1000000
};

#define DATASET_KIND "a dataset" /* for messages */

#define MANIFEST_NAME "manifest.json"
#define SUMS_NAME "SHA256SUMS"
#define JOURNAL_NAME "SHA256SUMS.unfinished" /* the sums of the parts written so far */

struct file_name {
    char text[64];
};

/* NO_PART is above every part. The two readers accept only what the two writers give. */
#define NO_PART UINT64_MAX
struct file_name part_name(uint64_t part);
uint64_t part_named(const char *name);

struct shard {
    uint64_t k, n; /* of --shard K/N; both 0 for no shard */
};

struct file_name shard_name(struct shard shard);
struct shard shard_named(const char *name);

struct path {
    char text[PATH_MAX];
};

/* Fails unless there is room for a shard's folder and a file in it. */
hilo_status check_folder_length(const char *folder, hilo_error *error);
struct path path_in(const struct folder *folder, const char *name);

/* Whether a dataset, or what is left of one, lies in the folder itself and not in shards. */
bool has_own_records(const struct folder *folder);

/* By the names of the folders in it; all 0 if there is none. */
hilo_status find_lowest_shard(const struct folder *folder, struct shard *lowest, hilo_error *error);

#endif
