/* One record of a dataset: drawn, solved twice, and written as a line of JSON. The bytes are fixed
 * for ever by the generator's version. */
#ifndef HILO_CLI_DATASET_RECORD_H
#define HILO_CLI_DATASET_RECORD_H

#include "base/json_writer.h"
#include "cli/dataset/recipe.h"

#define DISAGREEMENT_CAUSE "this is a bug in hilo, or a fault of the machine"

enum {
    MAX_TABLED_HEAP = 1 << 27 /* for the second method of coins, at a byte each */
};

/* Each adds the fields that follow `id`. If the two methods disagree, it fails with HILO_DAMAGED.
 */
hilo_status search_record_put(struct json_writer *json, const struct recipe *recipe, uint64_t id,
                              hilo_context *context, hilo_error *error);
hilo_status coin_record_put(struct json_writer *json, const struct recipe *recipe, uint64_t id,
                            hilo_context *context, hilo_error *error);

static inline void put_counts(struct json_writer *json, const char *key, const uint64_t *counts,
                              size_t length)
{
    json_open_array(json, key);
    for (size_t i = 0; i < length; i++)
        json_put_count(json, NULL, counts[i]);
    json_close_array(json);
}

#endif
