/* NumPy's .npy format, version 1.0: a short header, and then the square array in row order. */
#include "base/error.h"
#include "base/text.h"
#include "cli/export/export.h"
#include "cli/export/strips.h"
#include "cli/output/output_file.h"
#include "cli/output/print.h"

#include <sys/statvfs.h>

enum {
    HEADER_BYTES = 128, /* a multiple of 64, which aligns the array */
    PREFIX_BYTES = 10   /* the magic string, the version and the length of the rest */
};

struct npy {
    const struct task *task;
    const struct output_file *file;
    size_t count;
    size_t cell_bytes;
    struct buffer bytes;
};

static void add_header(struct npy *npy)
{
    static const char prefix[PREFIX_BYTES] = {
        '\x93', 'N', 'U', 'M', 'P', 'Y', 1, 0, HEADER_BYTES - PREFIX_BYTES, 0};
    struct buffer *bytes = &npy->bytes;
    buffer_add(bytes, prefix, sizeof prefix);
    buffer_format(bytes, "{'descr': '<i%zu', 'fortran_order': False, 'shape': (%zu, %zu), }",
                  npy->cell_bytes, npy->count, npy->count);
    buffer_format(bytes, "%*s\n", HEADER_BYTES - 1 - (int)bytes->length, "");
}

static hilo_status write_row(void *argument, uint64_t from, const int64_t *cells, hilo_error *error)
{
    struct npy *npy = argument;
    const size_t below = from - npy->task->from;
    const size_t ranges = npy->count - below;
    char *row = buffer_reserve(&npy->bytes, npy->count * npy->cell_bytes);
    if (!row)
        return FAIL_ALLOCATION(error);
    memset(row, -1, below * npy->cell_bytes);
    row += below * npy->cell_bytes;
    if (npy->cell_bytes == sizeof(int64_t)) {
        memcpy(row, cells, ranges * sizeof(int64_t));
    } else {
        for (size_t i = 0; i < ranges; i++)
            memcpy(row + i * sizeof(int32_t), &(int32_t){(int32_t)cells[i]}, sizeof(int32_t));
    }
    npy->bytes.length += npy->count * npy->cell_bytes;
    return buffer_write(&npy->bytes, npy->file->stream, npy->file->name, error);
}

/* The size is known beforehand, so there is no need to fill the disk to find out. */
static hilo_status check_room(const struct npy *npy, hilo_error *error)
{
    const u128 needed = HEADER_BYTES + (u128)npy->count * npy->count * npy->cell_bytes;
    struct statvfs disk;
    if (fstatvfs(fileno(npy->file->stream), &disk) != 0 || disk.f_blocks == 0)
        return HILO_OK;
    const u128 free_bytes = (u128)disk.f_bfree * disk.f_frsize;
    if (needed <= free_bytes)
        return HILO_OK;
    return FAIL(error, HILO_IO, "%s needs %s of disk space, and %s is free", npy->file->name,
                size_text(needed).text, size_text(free_bytes).text);
}

hilo_status npy_write(const struct task *task, const struct output_file *file, hilo_error *error)
{
    struct npy npy = {.task = task,
                      .file = file,
                      .count = task->to - task->from + 1,
                      .cell_bytes = hilo_solution_summary(task->solution)->cell_bits / 8};
    TRY(check_room(&npy, error));
    add_header(&npy);
    const hilo_status status = for_each_row(task, write_row, &npy, error);
    buffer_free(&npy.bytes);
    return status;
}
