#include "cli/dataset/sums.h"

#include "base/error.h"
#include "cli/process/signals.h"

#include <ctype.h>
#include <errno.h>
#include <nettle/base16.h>
#include <nettle/version.h>
#include <stdlib.h>

enum {
    HEX_LENGTH = 2 * SHA256_DIGEST_SIZE,
    LONGEST_ENTRY = 256
};

hilo_status sums_create(struct sums *sums, uint64_t parts, hilo_error *error)
{
    *sums = (struct sums){parts, calloc(parts + 1, sizeof *sums->files)};
    return sums->files ? HILO_OK : FAIL_ALLOCATION(error);
}

void sums_free(struct sums *sums)
{
    free(sums->files);
}

struct file_name sums_file_name(const struct sums *sums, uint64_t file)
{
    return file < sums->parts ? part_name(file) : (struct file_name){MANIFEST_NAME};
}

struct sum sum_finish(struct sha256_ctx *hash)
{
    uint8_t digest[SHA256_DIGEST_SIZE];
    struct sum sum = {""};
#if NETTLE_VERSION_MAJOR >= 4
    sha256_digest(hash, digest);
#else
    sha256_digest(hash, sizeof digest, digest);
#endif
    base16_encode_update(sum.hex, sizeof digest, digest);
    return sum;
}

/* The sum, a space, then a space or an asterisk, and the name. */
static void load_entry(struct sums *sums, char *line)
{
    line[strcspn(line, "\r\n")] = '\0';
    if (strspn(line, "0123456789abcdefABCDEF") != HEX_LENGTH || strlen(line) < HEX_LENGTH + 2)
        return;
    const char *name = line + HEX_LENGTH + 2;
    name += strncmp(name, "./", 2) == 0 ? 2 : 0;
    uint64_t file = sums->parts;
    if (strcmp(name, MANIFEST_NAME) != 0 && (!parse_part_name(name, &file) || file >= sums->parts))
        return;
    for (size_t i = 0; i < HEX_LENGTH; i++)
        sums->files[file].hex[i] = (char)tolower((unsigned char)line[i]);
}

hilo_status sums_load(struct sums *sums, const struct folder *folder, const char *name,
                      hilo_error *error)
{
    FILE *list = fopen(path_in(folder, name).text, "re");
    if (!list)
        return errno == ENOENT ? HILO_OK : FAIL_TO(error, "read", folder, name);
    char line[LONGEST_ENTRY];
    while (fgets(line, sizeof line, list))
        load_entry(sums, line);
    const hilo_status status = ferror(list) ? FAIL_TO(error, "read", folder, name) : HILO_OK;
    (void)fclose(list);
    return status;
}

void sums_add_line(struct buffer *out, const struct sums *sums, uint64_t file)
{
    buffer_format(out, "%s  %s\n", sums->files[file].hex, sums_file_name(sums, file).text);
}

/* False if the stream was not read to its end. */
static bool hash_lines(FILE *stream, struct duplicates *duplicates, struct sum *sum)
{
    struct sha256_ctx hash;
    char *line = NULL;
    size_t capacity = 0;
    ssize_t length;
    sha256_init(&hash);
    while (!signals_received() && (length = getline(&line, &capacity, stream)) > 0) {
        sha256_update(&hash, (size_t)length, (const uint8_t *)line);
        duplicates_add(duplicates, line, (size_t)length);
    }
    free(line);
    *sum = sum_finish(&hash);
    return feof(stream);
}

hilo_status sums_check(const struct sums *sums, const struct folder *folder, uint64_t file,
                       struct duplicates *duplicates, enum file_state *state, hilo_error *error)
{
    const struct file_name name = sums_file_name(sums, file);
    FILE *stream = fopen(path_in(folder, name.text).text, "re");
    *state = FILE_MISSING;
    if (!stream)
        return errno == ENOENT ? HILO_OK : FAIL_TO(error, "read", folder, name.text);
    const size_t earlier_problems = duplicates->hashes.length;
    struct sum found;
    const hilo_status status = hash_lines(stream, duplicates, &found)
                                   ? HILO_OK
                                   : FAIL_TO(error, "read", folder, name.text);
    (void)fclose(stream);
    TRY(signals_check(error));

    const char *listed = sums->files[file].hex;
    *state = !*listed ? FILE_UNLISTED : strcmp(listed, found.hex) != 0 ? FILE_CHANGED : FILE_INTACT;
    if (*state != FILE_INTACT || file == sums->parts)
        duplicates->hashes.length = earlier_problems;
    return status;
}
