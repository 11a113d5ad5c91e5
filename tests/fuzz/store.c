/* Edits a small store, and reads it. After mere damage, every answer must still be right. After a
 * forgery, which carries good checksums, the reader must only survive.
 *
 * The input is a list of edits. Each starts with its kind, a file, and a length of two bytes. */
#include "store/arrays.h"
#include "store/reader.h"
#include "support/folder.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum {
    COUNT = 6,
    CHUNK = 4,
    SEALED_FILES = 6,
    EDIT_HEADER = 4
};

enum edit {
    REPLACE,
    OVERWRITE_PART,
    REMOVE,
    FORGE_CONTENTS,
    FORGE_MANIFEST,
    EDITS
};

// NOLINTBEGIN(bugprone-suspicious-missing-comma): a macro joins two literals
static const char *const names[] = {"table/0.0",     "table/0.1",      "table/1.1",
                                    "costs/0",       "weights/0",      "labels/0",
                                    ATTRIBUTES_FILE, GROUP_FILE,       TABLE_FILE,
                                    "costs/.zarray", "labels/.zarray", "weights/.zarray"};
// NOLINTEND(bugprone-suspicious-missing-comma)

static struct {
    char path[32];
    hilo_context *context;
    struct reader *store;
    struct buffer files[COUNT_OF(names)];
    struct buffer contents[SEALED_FILES];
    int64_t cells[COUNT * COUNT];
} original = {.path = "/dev/shm/hilo-fuzz-XXXXXX"};

static void must(hilo_status status)
{
    if (status != HILO_OK)
        abort();
}

static void remove_store(void)
{
    remove_tree(original.path);
}

static void create_store(void)
{
    static const uint64_t numbers[COUNT] = {3, 1, 4, 1, 5, 9};
    static const char *const labels[COUNT] = {"a", "", "ccc", "d", "e", "f"};
    const hilo_problem_spec spec = {
        sizeof spec,      .to = COUNT,        .objective = HILO_EXPECTED,
        .costs = numbers, .weights = numbers, .labels = labels};
    const hilo_options options = {.size = sizeof options, .threads = 1, .memory = 1 << 30};
    const hilo_store_options chunking = {.size = sizeof chunking, .chunk = CHUNK};
    hilo_problem *problem;
    hilo_solution *store;
    if (!mkdtemp(original.path))
        abort();
    must(hilo_context_create(&options, &original.context, NULL));
    must(hilo_problem_create(&spec, &problem, NULL));
    must(hilo_store_fill(original.context, problem, original.path, &chunking, &store, NULL));
    must(hilo_solution_copy(store, 1, 1, COUNT, COUNT, original.cells, NULL));
    hilo_problem_destroy(problem);
    original.store = (struct reader *)store;
    atexit(remove_store);
}

static void remember_files(void)
{
    struct codec *codec = &original.store->page_codec;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        must(folder_read(codec->folder, names[i], SIZE_MAX, &original.files[i], NULL));
    for (size_t i = 0; i < SEALED_FILES; i++) {
        struct buffer *contents = &original.contents[i];
        size_t size;
        must(codec_load(codec, names[i], 1 << 10, &size, NULL));
        must(buffer_reset(contents, size, NULL));
        must(codec_unpack(codec, names[i], contents->data, size, NULL));
    }
}

static void put(size_t file, const void *bytes, size_t size)
{
    must(folder_write(&original.store->folder, names[file], bytes, size, NULL));
}

/* The first two bytes say where the others go. */
static void overwrite_part(size_t file, const uint8_t *bytes, size_t size)
{
    const struct buffer *old = &original.files[file];
    uint8_t copy[1024];
    if (size < 2)
        return;
    const size_t offset = (bytes[0] + 256U * bytes[1]) % old->length;
    memcpy(copy, old->data, old->length);
    memcpy(copy + offset, bytes + 2, MIN(size - 2, old->length - offset));
    put(file, copy, old->length);
}

static void forge_manifest(const uint8_t *bytes, size_t size)
{
    struct codec *codec = &original.store->page_codec;
    struct manifest manifest = original.store->manifest;
    uint8_t field[8] = {0};
    memcpy(field, bytes, MIN(size, sizeof field));
    manifest.layout.count = (size_t)(COUNT ^ field[0]) << field[1] % 20;
    manifest.layout.side = (size_t)(CHUNK ^ field[2]) << field[3] % 12;
    manifest.layout.cell_bytes = field[4] & 1 ? 8 : 4;
    manifest.labelled = !(field[4] & 2);
    manifest.layout.form = (field[4] & 12) == 8 ? FORM_FILTERED : FORM_PLAIN;
    manifest.objective = field[4] & 4 ? HILO_WORST : HILO_EXPECTED;
    manifest.rules = field[5] % 4;
    manifest.from = (uint64_t)1 << field[6] % 64;
    manifest.cost_decimals = manifest.weight_decimals = 2U * field[7] % (MAX_DECIMALS + 2);
    must(folder_remove(codec->folder, ATTRIBUTES_FILE, NULL)); /* a newer format would be kept */
    must(manifest_write(codec->folder, &manifest, NULL));
    must(arrays_describe(codec->folder, &manifest, NULL));
    codec->key = manifest_key(&manifest);
    for (size_t i = 0; i < SEALED_FILES; i++)
        must(codec_write(codec, names[i], original.contents[i].data, original.contents[i].length,
                         NULL));
}

static void apply(enum edit edit, size_t file, const uint8_t *bytes, size_t size)
{
    if (edit == REPLACE)
        put(file, bytes, size);
    else if (edit == OVERWRITE_PART)
        overwrite_part(file, bytes, size);
    else if (edit == REMOVE)
        must(folder_remove(&original.store->folder, names[file], NULL));
    else if (edit == FORGE_CONTENTS)
        must(codec_write(&original.store->page_codec, names[file % SEALED_FILES], bytes, size,
                         NULL));
    else
        forge_manifest(bytes, size);
}

static void read_store(bool forged)
{
    hilo_error error;
    hilo_solution *store;
    if (hilo_store_open(original.context, original.path, &store, &error) != HILO_OK)
        return;
    const uint64_t first = store->problem->spec.from;
    const size_t count = MIN(store->problem->count, COUNT);
    for (size_t row = 0; row < count; row++) {
        for (size_t column = row; column < count; column++) {
            hilo_value cost;
            uint64_t guess;
            hilo_solution_guess(store, first + row, first + column, &guess, &error);
            if (hilo_solution_cost(store, first + row, first + column, &cost, &error) == HILO_OK &&
                !forged && cost.low != (uint64_t)original.cells[row * COUNT + column])
                abort();
        }
    }
    double seconds;
    const hilo_verify_options full = {.size = sizeof full, .full = true};
    hilo_store_verify_seconds(original.context, store, &seconds, &error);
    hilo_store_verify(original.context, store, &full, &error);
    hilo_solution_destroy(store);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!original.store) {
        create_store();
        remember_files();
    }
    for (size_t i = 0; i < COUNT_OF(names); i++)
        put(i, original.files[i].data, original.files[i].length);
    original.store->page_codec.key = manifest_key(&original.store->manifest);

    bool forged = false;
    while (size >= EDIT_HEADER) {
        const enum edit edit = data[0] % EDITS;
        const size_t length = MIN(data[2] + 256U * (data[3] % 4), size - EDIT_HEADER);
        apply(edit, data[1] % COUNT_OF(names), data + EDIT_HEADER, length);
        forged |= edit >= FORGE_CONTENTS;
        data += EDIT_HEADER + length;
        size -= EDIT_HEADER + length;
    }
    read_store(forged);
    return 0;
}
