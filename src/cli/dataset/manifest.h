/* manifest.json: a dataset's recipe, and whether all its records are written. */
#ifndef HILO_CLI_DATASET_MANIFEST_H
#define HILO_CLI_DATASET_MANIFEST_H

#include "base/buffer.h"
#include "cli/dataset/recipe.h"

struct dataset_manifest {
    struct recipe recipe;
    bool complete;
};

/* The text holds no time and nothing about the machine. */
void dataset_manifest_add_text(struct buffer *out, const struct recipe *recipe, bool complete);

/* Fails with HILO_DAMAGED if the file is missing, or no manifest that this version can read. */
hilo_status dataset_manifest_read(const char *path, struct dataset_manifest *manifest,
                                  hilo_error *error);

/* Whether they give the same records; `attempts` does not matter. */
bool recipes_match(const struct recipe *a, const struct recipe *b);

#endif
