#include "store/document.h"

#include "base/error.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LARGEST_DOCUMENT = 1 << 20
};

static hilo_status parse(const struct folder *folder, const char *name, const struct buffer *text,
                         json_object **document, hilo_error *error)
{
    json_tokener *parser = json_tokener_new();
    if (!parser)
        return FAIL_ALLOCATION(error);
    *document = json_tokener_parse_ex(parser, text->data, (int)text->length);
    const bool whole = json_tokener_get_parse_end(parser) == text->length;
    json_tokener_free(parser);
    if (whole && json_object_is_type(*document, json_type_object))
        return HILO_OK;
    json_object_put(*document);
    *document = NULL;
    return FAIL(error, HILO_DAMAGED, "%s/%s is damaged: it is not a JSON object", folder->path,
                name);
}

hilo_status document_read(const struct folder *folder, const char *name, json_object **document,
                          hilo_error *error)
{
    *document = NULL;
    struct buffer text = {0};
    hilo_status status = folder_read(folder, name, LARGEST_DOCUMENT, &text, error);
    if (status == HILO_OK)
        status = parse(folder, name, &text, document, error);
    buffer_free(&text);
    return status;
}

static const char *first_difference(const json_object *document, const json_object *expected)
{
    for (const struct lh_entry *member = lh_table_head(json_object_get_object(expected)); member;
         member = lh_entry_next(member)) {
        const char *key = lh_entry_k(member);
        json_object *found;
        if (!json_object_object_get_ex(document, key, &found) ||
            !json_object_equal(found, lh_entry_v(member)))
            return key;
    }
    return NULL;
}

hilo_status document_match(const struct folder *folder, const char *name,
                           const json_object *document, const char *expected, hilo_error *error)
{
    json_object *members = json_tokener_parse(expected);
    if (!members)
        return FAIL_ALLOCATION(error);
    hilo_status status = HILO_OK;
    const char *key = first_difference(document, members);
    if (key)
        status =
            FAIL(error, HILO_DAMAGED, "%s/%s is damaged: \"%s\" is wrong", folder->path, name, key);
    json_object_put(members);
    return status;
}

/* Takes a character of two bytes or more from UTF-8 text. */
static unsigned take_wide(const unsigned char **text)
{
    const unsigned lead = *(*text)++;
    unsigned more = lead >= 0xf0 ? 3 : lead >= 0xe0 ? 2 : 1;
    unsigned code = lead & (0x3fU >> more);
    for (; more > 0 && (**text & 0xc0) == 0x80; more--)
        code = code << 6 | (*(*text)++ & 0x3fU);
    return code;
}

/* json-c writes UTF-8, but some Zarr readers take only ASCII. */
static void put_escaped(FILE *stream, const char *json)
{
    for (const unsigned char *text = (const unsigned char *)json; *text;) {
        if (*text < 0x80) {
            (void)fputc(*text++, stream);
            continue;
        }
        const unsigned code = take_wide(&text);
        if (code < 0x10000)
            (void)fprintf(stream, "\\u%04x", code);
        else
            (void)fprintf(stream, "\\u%04x\\u%04x", 0xd7c0 + (code >> 10), 0xdc00 + code % 0x400);
    }
}

/* Joins texts rather than objects, because json-c would cut a scale down to 64 bits. */
static char *join(const char *text, const json_object *members, json_object *others)
{
    for (const struct lh_entry *member = lh_table_head(json_object_get_object(members)); member;
         member = lh_entry_next(member))
        json_object_object_del(others, lh_entry_k(member));
    if (json_object_object_length(others) == 0)
        return strdup(text);
    const char *rest = json_object_to_json_string_ext(others, JSON_C_TO_STRING_NOSLASHESCAPE);
    char *joined = NULL;
    size_t size;
    FILE *stream = rest ? open_memstream(&joined, &size) : NULL;
    if (!stream)
        return NULL;
    (void)fprintf(stream, "%.*s,\n  ", (int)(strlen(text) - strlen("\n}\n")), text);
    put_escaped(stream, rest + strlen("{"));
    const bool written = !ferror(stream);
    if (fclose(stream) == 0 && written)
        return joined;
    free(joined);
    return NULL;
}

hilo_status document_update(const struct folder *folder, const char *name, const char *text,
                            hilo_error *error)
{
    json_object *old;
    TRY(document_read(folder, name, &old, error));
    json_object *members = json_tokener_parse(text);
    char *joined = members ? join(text, members, old) : NULL;
    hilo_status status;
    if (joined)
        status = folder_write(folder, name, joined, strlen(joined), error);
    else
        status = FAIL_ALLOCATION(error);
    free(joined);
    json_object_put(members);
    json_object_put(old);
    return status;
}

static json_object *member(const json_object *document, const char *key, json_type type)
{
    json_object *value = json_object_object_get(document, key);
    return json_object_is_type(value, type) ? value : NULL;
}

uint64_t document_number(const json_object *document, const char *key)
{
    return json_object_get_uint64(member(document, key, json_type_int));
}

const char *document_text(const json_object *document, const char *key)
{
    json_object *text = member(document, key, json_type_string);
    return text ? json_object_get_string(text) : "";
}

bool document_flag(const json_object *document, const char *key)
{
    return json_object_get_boolean(member(document, key, json_type_boolean));
}
