#include "store/arrays.h"

#include "base/error.h"
#include "store/document.h"

enum {
    MOST_ARRAYS = 5
};

const char *const array_folders[] = {"table", "corners", "guesses", OFFSETS_FOLDER,
                                     "costs", "weights", "labels",  NULL};

/* Of one or two dimensions, in chunks. */
struct array {
    const char *name;
    const char *type;                        /* as NumPy names it */
    size_t shape[2], chunks[2];              /* the second of each is 0 for one dimension */
    const char *dimensions, *filters, *fill; /* in JSON; xarray needs the names of dimensions */
};

static void describe_group(struct json_writer *json, const void *unused)
{
    (void)unused;
    json_put_count(json, "zarr_format", 2);
}

static void put_sizes(struct json_writer *json, const char *key, const size_t sizes[2])
{
    json_open_array(json, key);
    json_put_count(json, NULL, sizes[0]);
    if (sizes[1] > 0)
        json_put_count(json, NULL, sizes[1]);
    json_close_array(json);
}

static void describe_array(struct json_writer *json, const void *subject)
{
    const struct array *array = subject;
    describe_group(json, NULL);
    put_sizes(json, "shape", array->shape);
    put_sizes(json, "chunks", array->chunks);
    json_put_string(json, "dtype", array->type);
    json_put_string(json, "order", "C");
    json_put_raw(json, "fill_value", array->fill, strlen(array->fill));
    json_put_raw(json, "filters", array->filters, strlen(array->filters));
    json_open_object(json, "compressor");
    json_put_string(json, "id", "zstd");
    json_put_count(json, "level", CODEC_LEVEL);
    json_close_object(json);
    json_put_string(json, "dimension_separator", ".");
}

static hilo_status check_file(const struct folder *folder, const char *name,
                              document_describer *describe, const void *subject, hilo_error *error)
{
    struct document found;
    hilo_status status = document_read(folder, name, &found, error);
    if (status == HILO_OK)
        status = document_match(folder, name, describe, subject, &found, error);
    document_free(&found);
    return status;
}

static void describe_dimensions(struct json_writer *json, const void *subject)
{
    const struct array *array = subject;
    json_put_raw(json, "_ARRAY_DIMENSIONS", array->dimensions, strlen(array->dimensions));
}

#define DELTA(type) "{\"id\": \"delta\", \"dtype\": \"" type "\", \"astype\": \"" type "\"}"
#define BENDS(type, bytes)                                                                         \
    "[" DELTA(type) ", " DELTA(type) ", {\"id\": \"shuffle\", \"elementsize\": " bytes "}]"

static struct array chunked_array(const struct layout *layout)
{
    static const char *const filters[][2] = {
        [FORM_PLAIN] = {"null", "null"},
        [FORM_FILTERED] = {BENDS("<i4", "4"), BENDS("<i8", "8")},
        [FORM_CORNERS] = {"[" DELTA("<i4") "]", "[" DELTA("<i8") "]"},
    };
    const bool wide = layout->cell_bytes == sizeof(int64_t);
    const char *name = layout_folder(layout);
    const char *type = wide ? "<i8" : "<i4";
    const char *filter = filters[layout->form][wide];
    const size_t n = layout->count;
    const size_t side = layout->side;
    if (layout->form == FORM_CORNERS)
        return (struct array){
            name,   type,  {2, layout->steps}, {2, side * side}, "[\"part\", \"step\"]",
            filter, "null"};
    return (struct array){name, type, {n, n}, {side, side}, "[\"from\", \"to\"]", filter, "-1"};
}

/* Returns their number. */
static size_t list_arrays(const struct manifest *manifest, struct array arrays[MOST_ARRAYS])
{
    const struct layout *layout = &manifest->layout;
    const size_t n = layout->count;
    const char *candidate = "[\"candidate\"]";
    /* xarray makes floats of an array that has a fill value, and no chunk of these is left out. */
    const char *fill = manifest->format > 1 ? "null" : "-1";
    size_t count = 0;
    arrays[count++] = (struct array){"costs", "<i8", {n}, {n}, candidate, "null", fill};
    arrays[count++] = (struct array){"weights", "<i8", {n}, {n}, candidate, "null", fill};
    if (manifest->labelled)
        arrays[count++] = (struct array){
            "labels", "|O", {n}, {n}, candidate, "[{\"id\": \"vlen-utf8\"}]", "null"};
    if (manifest->complete && layout->form == FORM_CORNERS) {
        const size_t offsets = manifest_lists(manifest) + 1;
        arrays[count++] =
            (struct array){OFFSETS_FOLDER, "<i8", {offsets}, {offsets}, "[\"list\"]", "null", fill};
    }
    if (manifest->complete)
        arrays[count++] = chunked_array(layout);
    return count;
}

static struct chunk_name file_of(const struct array *array, const char *file)
{
    struct chunk_name name;
    (void)snprintf(name.text, sizeof name.text, "%s/%s", array->name, file);
    return name;
}

/* An array's attributes are for other tools, which may change them. */
static hilo_status name_dimensions(const struct folder *folder, const struct array *array,
                                   hilo_error *error)
{
    const struct chunk_name name = file_of(array, ATTRIBUTES_FILE);
    struct document old;
    const bool sound = document_read(folder, name.text, &old, NULL) == HILO_OK;
    const hilo_status status = sound && json_member(old.root, "_ARRAY_DIMENSIONS")
                                   ? HILO_OK
                                   : document_write(folder, name.text, describe_dimensions, array,
                                                    sound ? &old : NULL, error);
    document_free(&old);
    return status;
}

bool arrays_are_named(const struct folder *folder, const struct manifest *manifest)
{
    struct array arrays[MOST_ARRAYS];
    const size_t count = manifest->format > 1 ? list_arrays(manifest, arrays) : 0;
    bool named = true;
    for (const struct array *array = arrays; array < arrays + count; array++) {
        struct document found;
        named &=
            document_read(folder, file_of(array, ATTRIBUTES_FILE).text, &found, NULL) == HILO_OK &&
            json_member(found.root, "_ARRAY_DIMENSIONS");
        document_free(&found);
    }
    return named;
}

static hilo_status write_array(const struct folder *folder, const struct manifest *manifest,
                               const struct array *array, hilo_error *error)
{
    if (manifest->format > 1)
        TRY(name_dimensions(folder, array, error));
    return document_write(folder, file_of(array, ARRAY_FILE).text, describe_array, array, NULL,
                          error);
}

hilo_status arrays_describe(const struct folder *folder, const struct manifest *manifest,
                            hilo_error *error)
{
    static const char group[] = "{\"zarr_format\": 2}\n";
    TRY(folder_write(folder, GROUP_FILE, group, strlen(group), error));
    struct array arrays[MOST_ARRAYS];
    const size_t count = list_arrays(manifest, arrays);
    for (const struct array *array = arrays; array < arrays + count; array++)
        TRY(write_array(folder, manifest, array, error));
    return HILO_OK;
}

hilo_status arrays_describe_guesses(const struct folder *folder, const struct manifest *manifest,
                                    hilo_error *error)
{
    const struct layout layout = manifest_guesses(manifest);
    const struct array array = chunked_array(&layout);
    return write_array(folder, manifest, &array, error);
}

hilo_status arrays_check_guesses(const struct folder *folder, const struct manifest *manifest,
                                 hilo_error *error)
{
    const struct layout layout = manifest_guesses(manifest);
    const struct array array = chunked_array(&layout);
    return check_file(folder, GUESSES_FILE, describe_array, &array, error);
}

hilo_status arrays_check(const struct folder *folder, const struct manifest *manifest,
                         hilo_error *error)
{
    TRY(check_file(folder, GROUP_FILE, describe_group, NULL, error));
    struct array arrays[MOST_ARRAYS];
    const size_t count = list_arrays(manifest, arrays);
    for (const struct array *array = arrays; array < arrays + count; array++)
        TRY(check_file(folder, file_of(array, ARRAY_FILE).text, describe_array, array, error));
    return HILO_OK;
}
