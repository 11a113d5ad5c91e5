/* The SHA-256 sums of a dataset's files, in the format of sha256sum. Files go by number: the parts
 * from 0, and after them the manifest. */
#ifndef HILO_CLI_DATASET_SUMS_H
#define HILO_CLI_DATASET_SUMS_H

#include "base/buffer.h"
#include "cli/dataset/duplicates.h"
#include "cli/dataset/names.h"

#include <nettle/sha2.h>

struct sum {
    char hex[2 * SHA256_DIGEST_SIZE + 1]; /* empty if unknown */
};

struct sums {
    const struct folder *folder;
    uint64_t parts;
    struct sum *files;
    uint64_t malformed_line; /* the first of the list loaded last, or 0 */
    bool lists_others;       /* files that are not the dataset's */
};

enum file_state {
    FILE_INTACT,
    FILE_MISSING,
    FILE_UNLISTED,
    FILE_CHANGED
};

/* All sums start unknown. The caller frees `files`. */
hilo_status sums_create(struct sums *sums, const struct folder *folder, uint64_t parts,
                        hilo_error *error);

struct path sums_path(const struct sums *sums, uint64_t file);

struct sum sum_finish(struct sha256_ctx *hash);

/* Takes in the entries of a list, if it exists, and passes over what names no file of the set. */
hilo_status sums_load(struct sums *sums, const char *name, hilo_error *error);

void sums_add_line(struct buffer *out, const struct sums *sums, uint64_t file);

/* Hashes a file. If it is an intact part, its problems are added to `duplicates`. */
hilo_status sums_check(const struct sums *sums, uint64_t file, struct duplicates *duplicates,
                       enum file_state *state, hilo_error *error);

#endif
