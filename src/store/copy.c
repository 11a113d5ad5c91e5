#include "store/copy.h"

#include "base/error.h"
#include "solution/extractor.h"
#include "store/chunks.h"
#include "store/reader.h"

#include <stdlib.h>
#include <string.h>

struct copier {
    struct codec codec;
    struct extractor extractor;
    struct buffer drawn, stored;
};

struct pass {
    struct copy *copy;
    const bool *sound;
    bool compare;
    struct copier *copiers;
};

size_t copy_memory(const struct layout *layout)
{
    return layout_chunk_bytes(layout) + chunk_codec_memory(layout) + extractor_bytes();
}

static hilo_status draw_chunk(const struct copy *copy, struct copier *copier, size_t index,
                              hilo_error *error)
{
    const struct layout *layout = &copy->layout;
    const struct chunk_id id = chunk_at(index);
    const struct area area = {layout_span(layout, id.row), layout_span(layout, id.column)};
    TRY(buffer_reset(&copier->drawn, layout_chunk_bytes(layout), error));
    if (span_length(area.columns) < layout->side)
        memset(copier->drawn.data, -1, layout_chunk_bytes(layout));
    return extractor_copy(&copier->extractor, copy->table, area, layout->of_guesses,
                          (struct target){copier->drawn.data, layout->cell_bytes, layout->side},
                          error);
}

static hilo_status write_one(void *argument, const struct iteration *iteration)
{
    const struct pass *pass = argument;
    struct copier *copier = &pass->copiers[iteration->worker];
    iteration->team->done++;
    if (pass->sound && pass->sound[iteration->index])
        return HILO_OK;
    TRY(draw_chunk(pass->copy, copier, iteration->index, iteration->error));
    return chunk_write(&copier->codec, &pass->copy->layout, iteration->index, copier->drawn.data,
                       iteration->error);
}

static hilo_status check_one(void *argument, const struct iteration *iteration)
{
    const struct pass *pass = argument;
    const struct layout *layout = &pass->copy->layout;
    const size_t bytes = layout_chunk_bytes(layout);
    struct copier *copier = &pass->copiers[iteration->worker];
    iteration->team->done++;
    TRY(buffer_reset(&copier->stored, bytes, iteration->error));
    TRY(chunk_read(&copier->codec, layout, iteration->index, copier->stored.data,
                   iteration->error));
    if (!pass->compare)
        return HILO_OK;
    TRY(draw_chunk(pass->copy, copier, iteration->index, iteration->error));
    if (memcmp(copier->drawn.data, copier->stored.data, bytes) != 0)
        return FAIL(iteration->error, HILO_DAMAGED, "%s/%s is wrong: it does not fit the table",
                    pass->copy->folder->path, layout_chunk_name(layout, iteration->index).text);
    return HILO_OK;
}

static hilo_status run_pass(struct pass pass, loop_body *body, hilo_error *error)
{
    struct copy *copy = pass.copy;
    const size_t count = layout_chunk_count(&copy->layout);
    struct team team = {copy->team.machine, copy->team.options,
                        threads_within(threads_to_read(copy->table, copy->team.threads),
                                       copy->memory / 2, copy_memory(&copy->layout)),
                        "chunks", .expected = (double)count};
    if (copy->layout.of_guesses)
        outlines_prepare(copy->table, copy->memory);
    pass.copiers = calloc(team.threads, sizeof *pass.copiers);
    if (!pass.copiers)
        return FAIL_ALLOCATION(error);
    for (unsigned worker = 0; worker < team.threads; worker++)
        pass.copiers[worker].codec = manifest_codec(copy->manifest, copy->folder);
    const hilo_status status = loop_run(&team, count, body, &pass, error);
    for (struct copier *copier = pass.copiers; copier < pass.copiers + team.threads; copier++) {
        codec_free(&copier->codec);
        extractor_free(&copier->extractor);
        buffer_free(&copier->drawn);
        buffer_free(&copier->stored);
    }
    free(pass.copiers);
    return status;
}

hilo_status copy_write(struct copy *copy, const bool *sound, hilo_error *error)
{
    return run_pass((struct pass){copy, .sound = sound}, write_one, error);
}

hilo_status copy_check(struct copy *copy, bool compare, hilo_error *error)
{
    return run_pass((struct pass){copy, .compare = compare}, check_one, error);
}
