/* One line of a batch, taken apart into the text of its values. A number is kept as it was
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
    KEY_HEAPS, /* the coin game's start here */
    KEY_TAKE,
    KEY_MISERE,
    KEY_COUNT
};

enum shape {
    SHAPE_ABSENT, /* or null */
    SHAPE_NUMBER,
    SHAPE_STRING,
    SHAPE_FLAG, /* the word true or false */
    SHAPE_LIST  /* of words; a null among them is an empty word */
};

struct field {
    enum shape shape;
    size_t count; /* 1 unless it is a list */
    const char *const *words;
};

/* Starts as zeros, and keeps its memory from line to line. */
struct request {
    const struct json_value *id;    /* or NULL */
    struct field fields[KEY_COUNT]; /* of all other keys */
    struct json_reader reader;
    struct buffer words; /* an array of pointers, one for each of the reader's values */
};

/* By key; ends with NULL. */
extern const char *const key_names[KEY_COUNT + 1];

/* These read a field that is present, and fail if it has another shape. */
hilo_status request_word(const struct request *request, enum key key, const char **word,
                         hilo_error *error);
hilo_status request_list(const struct request *request, enum key key, const struct field **list,
                         hilo_error *error);

static inline bool request_has(const struct request *request, enum key key)
{
    return request->fields[key].shape != SHAPE_ABSENT;
}

/* If the line is valid JSON but no valid request, the id is still set. It points into the line. */
hilo_status request_parse(struct request *request, const char *line, size_t length,
                          hilo_error *error);
void request_free(struct request *request);

#endif
