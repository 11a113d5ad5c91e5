#include "store/codec.h"

#include "base/error.h"

#include <string.h>
#include <xxhash.h>

struct seal {
    uint32_t magic;
    uint32_t length; /* of what follows */
    uint64_t checksum;
};

enum {
    ZSTD_STATE_BYTES = 1 << 20 /* both contexts, at CODEC_LEVEL */
};

static size_t largest_file(size_t size)
{
    return ZSTD_compressBound(size) + sizeof(struct seal);
}

size_t codec_memory(size_t size)
{
    return largest_file(size) + ZSTD_STATE_BYTES;
}

void codec_free(struct codec *codec)
{
    ZSTD_freeCCtx(codec->compressor);
    ZSTD_freeDCtx(codec->decompressor);
    buffer_free(&codec->file);
}

static struct seal seal_of(const struct codec *codec, const char *name, size_t frame_size)
{
    const uint64_t seed = XXH3_64bits_withSeed(name, strlen(name), codec->key);
    return (struct seal){.magic = ZSTD_MAGIC_SKIPPABLE_START,
                         .length = sizeof(uint64_t),
                         .checksum = XXH3_64bits_withSeed(codec->file.data, frame_size, seed)};
}

hilo_status codec_write(struct codec *codec, const char *name, const void *contents, size_t size,
                        hilo_error *error)
{
    if (!codec->compressor)
        codec->compressor = ZSTD_createCCtx();
    if (!codec->compressor)
        return FAIL_ALLOCATION(error);
    TRY(buffer_reset(&codec->file, largest_file(size), error));
    char *file = codec->file.data;
    const size_t frame_size = ZSTD_compressCCtx(codec->compressor, file, ZSTD_compressBound(size),
                                                contents, size, CODEC_LEVEL);
    /* With room for the worst case, only an allocation can fail. */
    if (ZSTD_isError(frame_size))
        return FAIL_ALLOCATION(error);
    const struct seal seal = seal_of(codec, name, frame_size);
    memcpy(file + frame_size, &seal, sizeof seal);
    return folder_write(codec->folder, name, file, frame_size + sizeof seal, error);
}

static hilo_status fail_damaged(const struct codec *codec, const char *name, const char *cause,
                                hilo_error *error)
{
    return FAIL(error, HILO_DAMAGED, "%s/%s is damaged: %s", codec->folder->path, name, cause);
}

hilo_status codec_load(struct codec *codec, const char *name, size_t limit, size_t *size,
                       hilo_error *error)
{
    TRY(folder_read(codec->folder, name, largest_file(limit), &codec->file, error));
    if (codec->file.length < sizeof(struct seal))
        return fail_damaged(codec, name, "it is cut short", error);
    const size_t frame_size = codec->file.length - sizeof(struct seal);
    const struct seal seal = seal_of(codec, name, frame_size);
    if (memcmp(codec->file.data + frame_size, &seal, sizeof seal) != 0)
        return fail_damaged(codec, name, "its checksum is wrong", error);
    /* zstd reports an unknown size, or a bad header, as a huge number. */
    const unsigned long long stated = ZSTD_getFrameContentSize(codec->file.data, frame_size);
    if (stated > limit)
        return fail_damaged(codec, name, "it states a wrong size", error);
    *size = (size_t)stated;
    return HILO_OK;
}

hilo_status codec_unpack(struct codec *codec, const char *name, void *contents, size_t size,
                         hilo_error *error)
{
    if (!codec->decompressor)
        codec->decompressor = ZSTD_createDCtx();
    if (!codec->decompressor)
        return FAIL_ALLOCATION(error);
    const size_t unpacked = ZSTD_decompressDCtx(codec->decompressor, contents, size,
                                                codec->file.data, codec->file.length);
    if (ZSTD_isError(unpacked))
        return fail_damaged(codec, name, ZSTD_getErrorName(unpacked), error);
    if (unpacked != size)
        return fail_damaged(codec, name, "it holds too little", error);
    return HILO_OK;
}

hilo_status codec_read(struct codec *codec, const char *name, void *contents, size_t size,
                       hilo_error *error)
{
    size_t stated;
    TRY(codec_load(codec, name, size, &stated, error));
    return codec_unpack(codec, name, contents, size, error);
}
