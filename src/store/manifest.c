#include "store/manifest.h"

#include "base/error.h"
#include "base/names.h"
#include "base/text.h"
#include "store/codec.h"
#include "store/document.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#define FORMAT_KEY "hilo_format"

/* Every field has a bounded length, and none needs escaping. */
struct document_text {
    char text[MAX_ERROR_BOUND_TEXT + 2 * MAX_DECIMALS + 1024];
};

struct array_document {
    const char *name;
    char text[512];
};

enum {
    MAX_ARRAY_DOCUMENTS = 5
};

uint64_t manifest_key(const struct manifest *manifest)
{
    const uint64_t words[] = {manifest->layout.side, manifest->layout.cell_bytes,
                              manifest->kernel == HILO_KERNEL_KNUTH, manifest->slack};
    return XXH3_64bits_withSeed(words, sizeof words, manifest->fingerprint);
}

uint64_t manifest_hash_problem(const struct manifest *manifest)
{
    const uint64_t words[] = {manifest->from,    manifest->layout.count,  manifest->objective,
                              manifest->rules,   manifest->cost_decimals, manifest->weight_decimals,
                              manifest->labelled};
    const uint64_t hash = XXH3_64bits(words, sizeof words);
    return XXH3_64bits_withSeed(manifest->error_bound, strlen(manifest->error_bound), hash);
}

static uint64_t checksum(const struct manifest *manifest)
{
    const uint64_t words[] = {manifest_hash_problem(manifest), manifest->kernel, manifest->complete,
                              (uint64_t)manifest->sum, (uint64_t)(manifest->sum >> 64)};
    return XXH3_64bits_withSeed(words, sizeof words, manifest_key(manifest));
}

static const char *truth(bool value)
{
    return value ? "true" : "false";
}

static struct document_text attributes_text(const struct manifest *manifest)
{
    const struct layout *layout = &manifest->layout;
    const bool rounded = manifest->error_bound[0] != '\0';
    const char *quote = rounded ? "\"" : "";
    struct document_text result;
    /* The scales are a 1 and then the number 0, padded to as many digits as there are decimals. */
    (void)snprintf(
        result.text, sizeof result.text,
        "{\n"
        "  \"" FORMAT_KEY "\": %d,\n"
        "  \"from\": %" PRIu64 ",\n"
        "  \"to\": %" PRIu64 ",\n"
        "  \"objective\": \"%s\",\n"
        "  \"rules\": \"%s\",\n"
        "  \"cost_decimals\": %u,\n"
        "  \"cost_scale\": 1%.*d,\n"
        "  \"weight_decimals\": %u,\n"
        "  \"weight_scale\": 1%.*d,\n"
        "  \"labelled\": %s,\n"
        "  \"exact\": %s,\n"
        "  \"error_bound\": %s%s%s,\n"
        "  \"kernel\": \"%s\",\n"
        "  \"slack\": %" PRIu64 ",\n"
        "  \"chunk\": %zu,\n"
        "  \"cell_bytes\": %zu,\n"
        "  \"complete\": %s,\n"
        "  \"sum\": \"%s\",\n"
        "  \"fingerprint\": \"%016" PRIx64 "\",\n"
        "  \"checksum\": \"%016" PRIx64 "\"\n"
        "}\n",
        HILO_STORE_FORMAT, manifest->from, manifest->from + layout->count - 1,
        objective_names[manifest->objective], rules_names[manifest->rules], manifest->cost_decimals,
        (int)manifest->cost_decimals, 0, manifest->weight_decimals, (int)manifest->weight_decimals,
        0, truth(manifest->labelled), truth(!rounded && manifest->kernel != HILO_KERNEL_KNUTH),
        quote, rounded ? manifest->error_bound : "null", quote, kernel_names[manifest->kernel],
        manifest->slack, layout->side, layout->cell_bytes, truth(manifest->complete),
        u128_text(manifest->sum).text, manifest->fingerprint, checksum(manifest));
    return result;
}

hilo_status manifest_write(const struct folder *folder, const struct manifest *manifest,
                           hilo_error *error)
{
    const struct document_text attributes = attributes_text(manifest);
    struct manifest old;
    const hilo_status status = manifest_read(folder, &old, error);
    if (status == HILO_DAMAGED)
        return folder_write(folder, ATTRIBUTES_FILE, attributes.text, strlen(attributes.text),
                            error);
    TRY(status);
    return document_update(folder, ATTRIBUTES_FILE, attributes.text, error);
}

bool manifest_set_error_bound(struct manifest *manifest, const char *text)
{
    const size_t length = strlen(text);
    if (length >= sizeof manifest->error_bound || strspn(text, "0123456789.eE+-") != length)
        return false;
    memcpy(manifest->error_bound, text, length + 1);
    return true;
}

static uint64_t read_within(const json_object *attributes, const char *key, uint64_t least,
                            uint64_t most)
{
    const uint64_t number = document_number(attributes, key);
    return MIN(MAX(number, least), most);
}

static unsigned read_name(const json_object *attributes, const char *key, const char *const *names)
{
    const char *text = document_text(attributes, key);
    for (unsigned i = 0; names[i]; i++) {
        if (strcmp(text, names[i]) == 0)
            return i;
    }
    return 0;
}

static u128 read_sum(const json_object *attributes)
{
    u128 sum = 0;
    for (const char *digit = document_text(attributes, "sum"); *digit; digit++)
        sum = sum * 10 + (unsigned)(*digit - '0');
    return sum;
}

/* Forces every field into its range. One that had to be forced then differs from the file. */
static struct manifest read_fields(const json_object *attributes)
{
    const uint64_t from = read_within(attributes, "from", 1, HILO_MAX_POSITION);
    const uint64_t last = MIN(from + HILO_STORE_MAX_CANDIDATES - 1, HILO_MAX_POSITION);
    struct manifest manifest = {
        .from = from,
        .objective = read_name(attributes, "objective", objective_names),
        .rules = read_name(attributes, "rules", rules_names),
        .cost_decimals = (uint32_t)read_within(attributes, "cost_decimals", 0, MAX_DECIMALS),
        .weight_decimals = (uint32_t)read_within(attributes, "weight_decimals", 0, MAX_DECIMALS),
        .labelled = document_flag(attributes, "labelled"),
        .fingerprint = strtoull(document_text(attributes, "fingerprint"), NULL, 16),
        .kernel = read_name(attributes, "kernel", kernel_names),
        .slack = document_number(attributes, "slack"),
        .layout = {.count = read_within(attributes, "to", from, last) - from + 1,
                   .side = read_within(attributes, "chunk", 1, HILO_STORE_MAX_CHUNK),
                   .cell_bytes = document_number(attributes, "cell_bytes") == 4 ? 4 : 8},
        .complete = document_flag(attributes, "complete"),
        .sum = read_sum(attributes),
    };
    (void)manifest_set_error_bound(&manifest, document_text(attributes, "error_bound"));
    return manifest;
}

bool manifest_is_present(const struct folder *folder)
{
    if (folder_has(folder, MARKER_FILE))
        return true;
    json_object *attributes;
    if (document_read(folder, ATTRIBUTES_FILE, &attributes, NULL) != HILO_OK)
        return false;
    const bool present = document_number(attributes, FORMAT_KEY) > 0;
    json_object_put(attributes);
    return present;
}

static hilo_status read_attributes(const struct folder *folder, const json_object *attributes,
                                   struct manifest *manifest, hilo_error *error)
{
    const uint64_t format = document_number(attributes, FORMAT_KEY);
    if (format > HILO_STORE_FORMAT)
        return FAIL(error, HILO_INVALID,
                    "%s has store format version %" PRIu64 ", but this hilo reads up to version %d;"
                    " it needs a newer hilo",
                    folder->path, format, HILO_STORE_FORMAT);
    *manifest = read_fields(attributes);
    return document_match(folder, ATTRIBUTES_FILE, attributes, attributes_text(manifest).text,
                          error);
}

hilo_status manifest_read(const struct folder *folder, struct manifest *manifest, hilo_error *error)
{
    json_object *attributes;
    TRY(document_read(folder, ATTRIBUTES_FILE, &attributes, error));
    const hilo_status status = read_attributes(folder, attributes, manifest, error);
    json_object_put(attributes);
    return status;
}

static struct array_document describe_array(const char *name, const char *shape, const char *chunks,
                                            const char *type, const char *fill, const char *filters)
{
    struct array_document document = {.name = name};
    (void)snprintf(document.text, sizeof document.text,
                   "{\n"
                   "  \"zarr_format\": 2,\n"
                   "  \"shape\": [%s],\n"
                   "  \"chunks\": [%s],\n"
                   "  \"dtype\": \"%s\",\n"
                   "  \"order\": \"C\",\n"
                   "  \"fill_value\": %s,\n"
                   "  \"filters\": %s,\n"
                   "  \"compressor\": {\"id\": \"zstd\", \"level\": %d},\n"
                   "  \"dimension_separator\": \".\"\n"
                   "}\n",
                   shape, chunks, type, fill, filters, CODEC_LEVEL);
    return document;
}

static struct short_text square_text(size_t side)
{
    struct short_text result;
    (void)snprintf(result.text, sizeof result.text, "%u, %u", (unsigned)side, (unsigned)side);
    return result;
}

static size_t describe_arrays(const struct manifest *manifest,
                              struct array_document documents[MAX_ARRAY_DOCUMENTS])
{
    const struct layout *layout = &manifest->layout;
    const struct short_text n = u128_text(layout->count);
    size_t count = 0;
    documents[count++] = (struct array_document){GROUP_FILE, "{\"zarr_format\": 2}\n"};
    documents[count++] = describe_array("costs/" ARRAY_FILE, n.text, n.text, "<i8", "-1", "null");
    documents[count++] = describe_array("weights/" ARRAY_FILE, n.text, n.text, "<i8", "-1", "null");
    if (manifest->labelled)
        documents[count++] = describe_array("labels/" ARRAY_FILE, n.text, n.text, "|O", "null",
                                            "[{\"id\": \"vlen-utf8\"}]");
    if (manifest->complete)
        documents[count++] = describe_array(TABLE_FILE, square_text(layout->count).text,
                                            square_text(layout->side).text,
                                            layout->cell_bytes == 4 ? "<i4" : "<i8", "-1", "null");
    return count;
}

hilo_status manifest_write_arrays(const struct folder *folder, const struct manifest *manifest,
                                  hilo_error *error)
{
    struct array_document documents[MAX_ARRAY_DOCUMENTS];
    const size_t count = describe_arrays(manifest, documents);
    for (const struct array_document *next = documents; next < documents + count; next++)
        TRY(folder_write(folder, next->name, next->text, strlen(next->text), error));
    return HILO_OK;
}

hilo_status manifest_check_arrays(const struct folder *folder, const struct manifest *manifest,
                                  hilo_error *error)
{
    struct array_document documents[MAX_ARRAY_DOCUMENTS];
    const size_t count = describe_arrays(manifest, documents);
    for (const struct array_document *next = documents; next < documents + count; next++) {
        json_object *found;
        TRY(document_read(folder, next->name, &found, error));
        const hilo_status status = document_match(folder, next->name, found, next->text, error);
        json_object_put(found);
        TRY(status);
    }
    return HILO_OK;
}
