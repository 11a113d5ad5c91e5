/* One line of a batch, with its values found by key. A number is kept as it was
 * written, so that 0.1 stays one tenth, and means the same as a string of its digits. */
#ifndef HILO_CLI_BATCH_REQUEST_H
#define HILO_CLI_BATCH_REQUEST_H

#include "base/json_reader.h"

enum key {
    KEY_ID,
    KEY_COSTS, /* the search game's keys start here */
    KEY_N,
    KEY_WEIGHTS,
    KEY_LABELS,
    KEY_FROM,
    KEY_AFTER,
    KEY_TO,
    KEY_OBJECTIVE,
    KEY_RULES,
    KEY_OVERHEAD,
    KEY_LOWER_OVERHEAD,
    KEY_HIGHER_OVERHEAD,
    KEY_HEAPS, /* the coin game's start here */
    KEY_TAKE,
    KEY_MISERE,
    KEY_COUNT
};

/* Starts as zeros, and keeps its memory from line to line. */
struct request {
    const struct json_value *id; /* or NULL */
    /* Of all other keys; NULL if absent or null. None is an object, and no list holds another. */
    const struct json_value *fields[KEY_COUNT];
    struct json_reader reader;
};

/* By key; ends with NULL. */
extern const char *const key_names[KEY_COUNT + 1];

/* The text of a number or a string; true or false for a flag, and empty for null. */
static inline const char *word_of(const struct json_value *value)
{
    return value->kind == JSON_NUMBER && strcmp(value->text, "-0") == 0 ? "0" : value->text;
}

/* Leaves `word` as it is if the key is absent. */
hilo_status request_word(const struct request *request, enum key key, const char **word,
                         hilo_error *error);

/* Sets `length`, and fails unless the key has a list with entries. */
hilo_status request_list(const struct request *request, enum key key, size_t *length,
                         hilo_error *error);

/* Of a list; 0 if the key is absent. */
static inline size_t request_length(const struct request *request, enum key key)
{
    return request->fields[key] ? request->fields[key]->count : 0;
}

static inline const char *request_entry(const struct request *request, enum key key, size_t index)
{
    return word_of(request->fields[key] + 1 + index);
}

/* If the line is valid JSON but no valid request, the id is still set. It points into the line. */
hilo_status request_parse(struct request *request, const char *line, size_t length,
                          hilo_error *error);

#endif
