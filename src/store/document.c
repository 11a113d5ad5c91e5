#include "store/document.h"

#include "base/error.h"

enum {
    LARGEST_DOCUMENT = 1 << 20
};

static const struct json_rules rules = {.lenient = true};

hilo_status document_read(const struct folder *folder, const char *name, struct document *document,
                          hilo_error *error)
{
    *document = (struct document){0};
    TRY(folder_read(folder, name, LARGEST_DOCUMENT, &document->text, error));
    const hilo_status status = json_read(&document->reader, &rules, document->text.data,
                                         document->text.length, &document->root, error);
    if (status == HILO_INVALID || (status == HILO_OK && document->root->kind != JSON_OBJECT))
        return FAIL(error, HILO_DAMAGED, "%s/%s is damaged: it is not a JSON object", folder->path,
                    name);
    return status;
}

void document_free(struct document *document)
{
    buffer_free(&document->text);
    json_reader_free(&document->reader);
}

/* A description, as text and as a tree. */
struct draft {
    struct buffer text;
    struct json_writer json; /* as it was before the object was closed */
    struct json_reader reader;
    const struct json_value *root;
};

static hilo_status make_draft(struct draft *draft, document_describer *describe,
                              const void *subject, hilo_error *error)
{
    *draft = (struct draft){.json = {.out = &draft->text, .spaced = true}};
    json_open_object(&draft->json, NULL);
    describe(&draft->json, subject);
    buffer_add_char(&draft->text, '}');
    if (draft->text.failed)
        return FAIL_ALLOCATION(error);
    const size_t length = draft->text.length--;
    return json_read(&draft->reader, &rules, draft->text.data, length, &draft->root, error);
}

static void free_draft(struct draft *draft)
{
    buffer_free(&draft->text);
    json_reader_free(&draft->reader);
}

static hilo_status finish_draft(struct draft *draft, const struct document *old, hilo_error *error)
{
    if (old) {
        JSON_FOR_EACH (member, old->root) {
            if (!json_member(draft->root, member->key))
                json_put_member(&draft->json, member);
        }
    }
    json_close_object(&draft->json);
    json_end_line(&draft->json);
    return draft->text.failed ? FAIL_ALLOCATION(error) : HILO_OK;
}

hilo_status document_write(const struct folder *folder, const char *name,
                           document_describer *describe, const void *subject,
                           const struct document *old, hilo_error *error)
{
    struct draft draft;
    hilo_status status = make_draft(&draft, describe, subject, error);
    if (status == HILO_OK)
        status = finish_draft(&draft, old, error);
    if (status == HILO_OK)
        status = folder_write(folder, name, draft.text.data, draft.text.length, error);
    free_draft(&draft);
    return status;
}

/* The first entry or member of `expected` that `found` lacks, or holds otherwise; or NULL. */
// NOLINTNEXTLINE(misc-no-recursion): only as deep as a description
static const struct json_value *first_difference(const struct json_value *expected,
                                                 const struct json_value *found)
{
    const struct json_value *other = NULL;
    JSON_FOR_EACH (value, expected) {
        if (value->key)
            other = json_member(found, value->key);
        else
            other = other ? other + other->extent : found + 1;
        if (!other || other->kind != value->kind || other->count != value->count ||
            strcmp(other->text, value->text) != 0 || first_difference(value, other))
            return value;
    }
    return NULL;
}

hilo_status document_match(const struct folder *folder, const char *name,
                           document_describer *describe, const void *subject,
                           const struct document *found, hilo_error *error)
{
    struct draft draft;
    hilo_status status = make_draft(&draft, describe, subject, error);
    const struct json_value *wrong =
        status == HILO_OK ? first_difference(draft.root, found->root) : NULL;
    if (wrong)
        status = FAIL(error, HILO_DAMAGED, "%s/%s is damaged: \"%s\" is wrong", folder->path, name,
                      wrong->key);
    free_draft(&draft);
    return status;
}
