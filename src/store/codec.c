#include "store/codec.h"

#include "base/error.h"

#include <string.h>
#include <xxhash.h>

/* Format 1 has it in a skippable frame behind the data, which not every Zarr reader allows. Format
 * 2 ends the frame itself in eight blocks, each of which repeats a byte of it zero times. */
struct seal {
    uint32_t words[8];
};

enum {
    ZSTD_STATE_BYTES = 3 << 19, /* both contexts, at CODEC_LEVEL */
    LAST_BLOCK = 1,
    REPEATING_BLOCK = 2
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
    buffer_free(&codec->filtered);
}

static size_t seal_size(const struct codec *codec)
{
    return codec->format == 1 ? 16 : 32;
}

static struct seal seal_of(const struct codec *codec, const char *name, size_t data_size)
{
    const uint64_t seed = XXH3_64bits_withSeed(name, strlen(name), codec->key);
    const uint64_t checksum = XXH3_64bits_withSeed(codec->file.data, data_size, seed);
    if (codec->format == 1)
        return (struct seal){{ZSTD_MAGIC_SKIPPABLE_START, sizeof checksum, (uint32_t)checksum,
                              (uint32_t)(checksum >> 32)}};
    struct seal seal;
    for (size_t i = 0; i < sizeof checksum; i++)
        seal.words[i] = (uint32_t)(checksum >> 8 * i) << 24 | REPEATING_BLOCK;
    seal.words[sizeof checksum - 1] |= LAST_BLOCK;
    return seal;
}

/* Returns the size, or an error of zstd's. */
static size_t compress(struct codec *codec, const void *contents, size_t size)
{
    ZSTD_outBuffer out = {codec->file.data, ZSTD_compressBound(size), 0};
    if (codec->format == 1)
        return ZSTD_compressCCtx(codec->compressor, out.dst, out.size, contents, size, CODEC_LEVEL);
    /* A flush leaves the frame open for the seal. */
    ZSTD_CCtx_reset(codec->compressor, ZSTD_reset_session_only);
    ZSTD_CCtx_setParameter(codec->compressor, ZSTD_c_compressionLevel, CODEC_LEVEL);
    ZSTD_CCtx_setPledgedSrcSize(codec->compressor, size);
    const size_t left = ZSTD_compressStream2(codec->compressor, &out,
                                             &(ZSTD_inBuffer){contents, size, 0}, ZSTD_e_flush);
    return ZSTD_isError(left) ? left : out.pos;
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
    const size_t data_size = compress(codec, contents, size);
    /* With room for the worst case, only an allocation can fail. */
    if (ZSTD_isError(data_size))
        return FAIL_ALLOCATION(error);
    const struct seal seal = seal_of(codec, name, data_size);
    memcpy(file + data_size, &seal, seal_size(codec));
    return folder_write(codec->folder, name, file, data_size + seal_size(codec), error);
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
    if (codec->file.length < seal_size(codec))
        return fail_damaged(codec, name, "it is cut short", error);
    const size_t data_size = codec->file.length - seal_size(codec);
    const struct seal seal = seal_of(codec, name, data_size);
    if (memcmp(codec->file.data + data_size, &seal, seal_size(codec)) != 0)
        return fail_damaged(codec, name, "its checksum is wrong", error);
    /* zstd reports an unknown size, or a bad header, as a huge number. */
    const unsigned long long stated = ZSTD_getFrameContentSize(codec->file.data, data_size);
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
