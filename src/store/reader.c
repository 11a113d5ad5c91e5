#include "store/reader.h"

#include "base/error.h"
#include "base/text.h"
#include "store/arrays.h"
#include "store/compact.h"
#include "store/vectors.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define CACHE_BYTES ((size_t)64 << 20)

enum {
    FEWEST_CACHED_CHUNKS = 4, /* if memory allows: a row and a column are often read in turns */
    CHUNKS_PER_READER = 3,
    MOST_CACHED_CHUNKS = 1 << 16,
    USUAL_SHARE = 64,  /* the cache takes one part in so many of the memory... */
    GREATEST_SHARE = 4 /* and of a small one, at most this */
};

/* The caller's rectangle, with candidates counted from 0. */
struct window {
    struct span rows;
    struct span columns;
    int64_t *cells;
};

struct lent_codec {
    struct codec codec;
    struct lent_codec *next;
};

/* Threads come and go, so each borrows a codec for one read. */
static hilo_status hold_chunk(struct reader *reader, size_t index, struct slot **slot,
                              hilo_error *error)
{
    pthread_mutex_lock(&reader->lock);
    struct lent_codec *lent = reader->idle_codecs;
    if (lent)
        reader->idle_codecs = lent->next;
    pthread_mutex_unlock(&reader->lock);
    if (!lent) {
        lent = malloc(sizeof *lent);
        if (!lent)
            return FAIL_ALLOCATION(error);
        lent->codec = manifest_codec(&reader->manifest, &reader->folder);
    }
    const hilo_status status = chunk_cache_hold(&reader->chunks, &lent->codec, index, slot, error);
    pthread_mutex_lock(&reader->lock);
    lent->next = reader->idle_codecs;
    reader->idle_codecs = lent;
    pthread_mutex_unlock(&reader->lock);
    return status;
}

static void *fetch_page(void *user, size_t page)
{
    struct reader *reader = user;
    struct corner_solution *corners = &reader->corners;
    if (corners->fault != HILO_OK)
        return reader->chunk_memory;
    struct slot *slot;
    corners->fault =
        chunk_cache_hold(&reader->chunks, &reader->page_codec, page, &slot, &corners->cause);
    if (corners->fault != HILO_OK)
        return reader->chunk_memory;
    chunk_cache_release(&reader->chunks, slot);
    return slot->data;
}

static hilo_status copy_corners(hilo_solution *solution, uint64_t from, uint64_t to, size_t rows,
                                size_t columns, int64_t *cells, hilo_error *error)
{
    struct reader *reader = (struct reader *)solution;
    pthread_mutex_lock(&reader->lock);
    const hilo_status status = corners_copy(solution, from, to, rows, columns, cells, error);
    pthread_mutex_unlock(&reader->lock);
    return status;
}

static bool any_negative(const int64_t *cells, size_t count)
{
    uint64_t bits = 0;
    for (size_t i = 0; i < count; i++)
        bits |= (uint64_t)cells[i];
    return bits > INT64_MAX;
}

/* Copies the part of a chunk that lies in the window, and on or above the diagonal. */
static hilo_status copy_from_chunk(const struct reader *reader, struct chunk_id id,
                                   const void *chunk, const struct window *window,
                                   hilo_error *error)
{
    const struct layout *layout = &reader->manifest.layout;
    const struct span rows = span_overlap(window->rows, layout_span(layout, id.row));
    const struct span columns = span_overlap(window->columns, layout_span(layout, id.column));
    const size_t width = window->columns.end - window->columns.first;
    for (size_t row = rows.first; row < MIN(rows.end, columns.end); row++) {
        const size_t first = MAX(row, columns.first);
        const size_t offset =
            (row - id.row * layout->side) * layout->side + (first - id.column * layout->side);
        int64_t *cells =
            window->cells + (row - window->rows.first) * width + (first - window->columns.first);
        chunk_widen(layout, chunk, offset, columns.end - first, cells);
        if (any_negative(cells, columns.end - first))
            return FAIL(error, HILO_DAMAGED, "%s/%s is damaged: it holds a negative cost",
                        reader->folder.path, layout_chunk_name(layout, chunk_index(id)).text);
    }
    return HILO_OK;
}

static hilo_status copy_cells(hilo_solution *solution, uint64_t from, uint64_t to, size_t rows,
                              size_t columns, int64_t *cells, hilo_error *error)
{
    struct reader *reader = (struct reader *)solution;
    const size_t top = from - reader->manifest.from;
    const size_t left = to - reader->manifest.from;
    const struct window window = {{top, top + rows}, {left, left + columns}, cells};
    for (size_t row = MAX(top, left + 1); row < window.rows.end; row++)
        memset(cells + (row - top) * columns, -1, MIN(row - left, columns) * sizeof *cells);

    const struct span chunk_rows = span_touched(window.rows, reader->manifest.layout.side);
    const struct span chunk_columns = span_touched(window.columns, reader->manifest.layout.side);
    for (size_t row = chunk_rows.first; row < chunk_rows.end; row++) {
        for (size_t column = MAX(row, chunk_columns.first); column < chunk_columns.end; column++) {
            const struct chunk_id id = {row, column};
            struct slot *slot;
            TRY(hold_chunk(reader, chunk_index(id), &slot, error));
            const hilo_status status = copy_from_chunk(reader, id, slot->data, &window, error);
            chunk_cache_release(&reader->chunks, slot);
            TRY(status);
        }
    }
    return HILO_OK;
}

static void destroy(hilo_solution *solution)
{
    struct reader *reader = (struct reader *)solution;
    corners_destroy(solution);
    free(reader->corners.table.lists.offsets);
    chunk_cache_free(&reader->chunks);
    free(reader->chunk_memory);
    free(reader->placement.node_shares);
    codec_free(&reader->page_codec);
    for (struct lent_codec *lent = reader->idle_codecs, *next; lent; lent = next) {
        next = lent->next;
        codec_free(&lent->codec);
        free(lent);
    }
    folder_close(&reader->folder);
}

static const struct solution_ops square_ops = {.copy = copy_cells, .destroy = destroy};
static const struct solution_ops corner_ops = {.copy = copy_corners,
                                               .guess = corners_guess,
                                               .next_guess = corners_next_guess,
                                               .destroy = destroy};

bool solution_is_reader(const hilo_solution *solution)
{
    return solution->ops->destroy == destroy;
}

static hilo_status read_metadata(struct reader *reader, hilo_error *error)
{
    const struct folder *folder = &reader->folder;
    if (!manifest_is_present(folder))
        return FAIL(error, HILO_INVALID, "%s is not a hilo store", folder->path);
    TRY(manifest_read(folder, &reader->manifest, error));
    if (!reader->manifest.complete)
        return FAIL(error, HILO_DAMAGED, "%s is unfinished", folder->path);
    return arrays_check(folder, &reader->manifest, error);
}

static hilo_status create_cache(struct reader *reader, uint64_t memory, hilo_error *error)
{
    const struct layout *layout = &reader->manifest.layout;
    const size_t bytes = layout_chunk_bytes(layout);
    if (bytes > memory)
        return FAIL(error, HILO_NO_MEMORY, "a chunk of %s needs %s of memory, and the limit is %s",
                    reader->folder.path, size_text(bytes).text, size_text(memory).text);
    const size_t wanted = MAX(MAX(CACHE_BYTES, memory / USUAL_SHARE) / bytes, FEWEST_CACHED_CHUNKS);
    const size_t affordable = MIN(memory / GREATEST_SHARE / bytes, wanted);
    const size_t useful = MIN(layout_chunk_count(layout), MOST_CACHED_CHUNKS);
    const size_t count = MAX(MIN(affordable, useful), 1);
    /* Corners are read under a lock, whoever waits for it. */
    const bool roomy = count == layout_chunk_count(layout) || layout->form == FORM_CORNERS;
    const size_t readers =
        (roomy ? MAX(memory / GREATEST_SHARE / bytes, count) : count) / CHUNKS_PER_READER;
    reader->info.readers = (uint32_t)MIN(MAX(readers, 1), UINT32_MAX);
    reader->chunk_memory = calloc(count, bytes);
    if (!reader->chunk_memory)
        return FAIL_ALLOCATION(error);
    return chunk_cache_init(&reader->chunks, layout, reader->chunk_memory, count, bytes, error);
}

static hilo_status load_corners(struct reader *reader, hilo_error *error)
{
    struct corner_table *table = &reader->corners.table;
    TRY(compact_read_table(&reader->page_codec, &reader->manifest, table, error));
    if (table->trend != corner_trend(reader->solution.problem))
        return FAIL(error, HILO_DAMAGED, "%s is damaged: its costs are not %s", reader->folder.path,
                    trend_names[table->trend]);
    table->lists.fetch = fetch_page;
    table->lists.user = reader;
    reader->solution.ops = &corner_ops;
    reader->solution.summary.corners = table->lists.offsets[table->posts];
    return HILO_OK;
}

static hilo_status load(struct reader *reader, const char *path, uint64_t memory, hilo_error *error)
{
    const struct manifest *manifest = &reader->manifest;
    TRY(folder_open(&reader->folder, path, STORE_KIND, error));
    TRY(read_metadata(reader, error));
    TRY(create_cache(reader, memory, error));
    reader->page_codec = manifest_codec(manifest, &reader->folder);

    TRY(vectors_read(&reader->folder, manifest, &reader->solution.problem, error));
    reader->solution.summary = summary_start(reader->solution.problem, manifest->kernel);
    reader->solution.summary.cell_bits = (uint32_t)manifest->layout.cell_bytes * 8;
    reader->solution.summary.sum = value_from_u128(manifest->sum);
    reader->info = (hilo_store_info){.summary = &reader->solution.summary,
                                     .chunk = (uint32_t)manifest->layout.side,
                                     .chunks = layout_chunk_count(&manifest->layout),
                                     .layout = layout_kind(&manifest->layout),
                                     .readers = reader->info.readers,
                                     .guesses = folder_has(&reader->folder, GUESSES_FILE)};
    return manifest->layout.form == FORM_CORNERS ? load_corners(reader, error) : HILO_OK;
}

hilo_status reader_open(const char *path, uint64_t memory, struct reader **reader,
                        hilo_error *error)
{
    *reader = calloc(1, sizeof **reader);
    if (!*reader)
        return FAIL_ALLOCATION(error);
    (*reader)->solution.ops = &square_ops;
    (*reader)->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    const hilo_status status = load(*reader, path, memory, error);
    if (status != HILO_OK) {
        hilo_solution_destroy(&(*reader)->solution);
        *reader = NULL;
    }
    return status;
}
