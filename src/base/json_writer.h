/* Writes compact JSON into a buffer: `struct json_writer json = {.out = &buffer};`. It keeps no
 * tree, so the buffer may be printed and emptied at any point. A `key` is a plain name that needs
 * no escaping, or NULL inside an array and at the top. */
#ifndef HILO_BASE_JSON_WRITER_H
#define HILO_BASE_JSON_WRITER_H

#include "base/json_reader.h"

struct json_writer {
    struct buffer *out;
    bool spaced; /* for people: a line for each outermost member, and spaces within it */
    bool needs_comma;
    unsigned depth;
};

void json_open_object(struct json_writer *json, const char *key);
void json_close_object(struct json_writer *json);
void json_open_array(struct json_writer *json, const char *key);
void json_close_array(struct json_writer *json);

/* Ends the line after a top-level value; another may follow. */
void json_end_line(struct json_writer *json);

/* A string, or null for NULL. Bytes that are not UTF-8 become U+FFFD. */
void json_put_string(struct json_writer *json, const char *key, const char *text);

/* Decimal strings, for whatever can pass 2^53: costs, totals, sums, positions and coins. */
void json_put_amount(struct json_writer *json, const char *key, hilo_amount number);
void json_put_digits(struct json_writer *json, const char *key, u128 number);

/* JSON numbers, for counts and measurements. */
void json_put_count(struct json_writer *json, const char *key, u128 count);
void json_put_real(struct json_writer *json, const char *key, double number);

void json_put_bool(struct json_writer *json, const char *key, bool value);
void json_put_null(struct json_writer *json, const char *key);

/* A value that is JSON already. */
void json_put_raw(struct json_writer *json, const char *key, const char *text, size_t length);

/* A member as it was read, but in ASCII. */
void json_put_member(struct json_writer *json, const struct json_value *member);

#endif
