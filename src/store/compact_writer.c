#include "store/compact_writer.h"

#include "base/error.h"
#include "store/compact.h"

#include <stdlib.h>

enum {
    ROUND_BYTES = 8 << 20, /* for each thread; fewer would leave threads idle more often */
    MEMORY_SHARE = 4
};

struct packer {
    struct codec codec;
    void *cells;
    size_t reused;
};

static size_t round_chunks(const struct layout *layout)
{
    return MIN(divide_up(ROUND_BYTES, layout_chunk_bytes(layout)), 4);
}

u128 compact_writer_memory(const struct layout *layout, unsigned threads)
{
    const size_t bytes = layout_chunk_bytes(layout);
    return (u128)threads * (bytes + codec_memory(bytes));
}

unsigned compact_writer_threads(const struct layout *layout, unsigned threads, uint64_t memory)
{
    const u128 each =
        compact_writer_memory(layout, 1) + round_chunks(layout) * layout_chunk_bytes(layout);
    return (unsigned)MAX(MIN(memory / MEMORY_SHARE / each, threads), 1);
}

hilo_status compact_writer_open(struct compact_writer *self, struct writer *writer,
                                struct team *team, hilo_error *error)
{
    *self = (struct compact_writer){writer, team,
                                    .packers = calloc(team->threads, sizeof(struct packer))};
    if (!self->packers)
        return FAIL_ALLOCATION(error);
    writer->sound_count = 0;
    for (struct packer *packer = self->packers; packer < self->packers + team->threads; packer++) {
        packer->codec = manifest_codec(&writer->manifest, &writer->folder);
        packer->cells = malloc(layout_chunk_bytes(&writer->manifest.layout));
        if (!packer->cells)
            return FAIL_ALLOCATION(error);
    }
    return HILO_OK;
}

/* Of every other cell. */
static inline void subtract_neighbours(void *restrict to, const void *restrict from, bool wide,
                                       size_t count, uint64_t before)
{
    cell_set(to, wide, 0, cell_get(from, wide, 0) - before);
    for (size_t i = 1; i < count; i++)
        cell_set(to, wide, i, cell_get(from, wide, 2 * i) - cell_get(from, wide, 2 * i - 2));
}

/* A chunk's values and then its starts, as differences. The last step is repeated to fill it. */
static void gather(const struct compact_writer *self, size_t chunk, char *cells)
{
    const struct layout *layout = &self->writer->manifest.layout;
    const size_t room = layout->side * layout->side;
    const size_t count = MIN(self->steps - chunk * room, room);
    struct step_cursor cursor = step_cursor(self->lists);
    uint64_t before = 0;
    for (size_t half = 0; half < 2; half++, cells += room * layout->cell_bytes) {
        for (size_t done = 0, part; done < count; done += part) {
            const size_t place = step_seek(&cursor, chunk * room + done);
            const char *from = (char *)cursor.cells + (2 * place + half) * layout->cell_bytes;
            part = MIN(count - done, cursor.page_steps - place);
            subtract_neighbours(cells + done * layout->cell_bytes, from, cursor.wide, part, before);
            before = cell_get(from, cursor.wide, 2 * (part - 1));
        }
        memset(cells + count * layout->cell_bytes, 0, (room - count) * layout->cell_bytes);
    }
}

static hilo_status write_chunk(void *argument, const struct iteration *iteration)
{
    const struct compact_writer *self = argument;
    const struct layout *layout = &self->writer->manifest.layout;
    struct packer *packer = &self->packers[iteration->worker];
    const size_t chunk = self->chunks_written + iteration->index;
    const struct chunk_name name = layout_chunk_name(layout, chunk);
    size_t size;
    const hilo_status found =
        codec_load(&packer->codec, name.text, layout_chunk_bytes(layout), &size, iteration->error);
    packer->reused += found == HILO_OK;
    if (found != HILO_DAMAGED)
        return found;
    gather(self, chunk, packer->cells);
    return codec_write(&packer->codec, name.text, packer->cells, layout_chunk_bytes(layout),
                       iteration->error);
}

static hilo_status write_chunks(struct compact_writer *self, size_t end, hilo_error *error)
{
    if (end > MAX_CHUNK_FILES)
        return FAIL(error, HILO_INVALID,
                    "chunks of side %zu make over %zu files, which is the limit",
                    self->writer->manifest.layout.side, MAX_CHUNK_FILES);
    TRY(loop_run(self->team, end - self->chunks_written, write_chunk, self, error));
    self->chunks_written = end;
    return HILO_OK;
}

hilo_status compact_writer_add(struct compact_writer *self, const struct step_lists *lists,
                               uint64_t steps, uint64_t *written, hilo_error *error)
{
    const struct layout *layout = &self->writer->manifest.layout;
    const size_t room = layout->side * layout->side;
    const size_t full = steps / room - self->chunks_written;
    self->lists = lists;
    self->steps = steps;
    if (full >= round_chunks(layout) * self->team->threads)
        TRY(write_chunks(self, steps / room - full % self->team->threads, error));
    *written = self->chunks_written * room;
    return HILO_OK;
}

hilo_status compact_writer_finish(struct compact_writer *self, const struct step_lists *lists,
                                  hilo_error *error)
{
    struct manifest *manifest = &self->writer->manifest;
    const size_t count = manifest_lists(manifest);
    self->lists = lists;
    self->steps = manifest->layout.steps = lists->offsets[count];
    TRY(write_chunks(self, layout_chunk_count(&manifest->layout), error));
    for (unsigned worker = 0; worker < self->team->threads; worker++)
        self->writer->sound_count += self->packers[worker].reused;
    TRY(folder_make(&self->writer->folder, OFFSETS_FOLDER, error));
    return codec_write(&self->packers->codec, OFFSETS_FILE, lists->offsets,
                       (count + 1) * sizeof *lists->offsets, error);
}

void compact_writer_close(struct compact_writer *self)
{
    for (unsigned worker = 0; self->packers && worker < self->team->threads; worker++) {
        codec_free(&self->packers[worker].codec);
        free(self->packers[worker].cells);
    }
    free(self->packers);
}
