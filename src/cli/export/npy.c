/* NumPy's .npy format, version 1.0: a short header, and then the square array in row order. */
#include "base/error.h"
#include "base/text.h"
#include "cli/export/formats.h"
#include "cli/export/strips.h"

#include <sys/statvfs.h>

enum {
    HEADER_BYTES = 128, /* a multiple of 64, which aligns the array */
    PREFIX_BYTES = 10   /* the magic string, the version and the length of the rest */
};

static size_t cell_bytes(const struct task *task)
{
    return hilo_solution_summary(task->solution)->cell_bits / 8;
}

static struct buffer header(size_t count, size_t width)
{
    static const char prefix[PREFIX_BYTES] = {
        '\x93', 'N', 'U', 'M', 'P', 'Y', 1, 0, HEADER_BYTES - PREFIX_BYTES, 0};
    struct buffer bytes = {0};
    buffer_add(&bytes, prefix, sizeof prefix);
    buffer_format(&bytes, "{'descr': '<i%zu', 'fortran_order': False, 'shape': (%zu, %zu), }",
                  width, count, count);
    buffer_format(&bytes, "%*s\n", HEADER_BYTES - 1 - (int)bytes.length, "");
    return bytes;
}

static hilo_status add_row(const struct task *task, uint64_t from, const int64_t *cells,
                           struct buffer *out, hilo_error *error)
{
    const size_t width = cell_bytes(task);
    const size_t below = from - task->from;
    const size_t ranges = task->to - from + 1;
    char *row = buffer_reserve(out, (below + ranges) * width);
    if (!row)
        return FAIL_ALLOCATION(error);
    memset(row, -1, below * width);
    row += below * width;
    if (width == sizeof(int64_t)) {
        memcpy(row, cells, ranges * sizeof(int64_t));
    } else {
        for (size_t i = 0; i < ranges; i++)
            memcpy(row + i * sizeof(int32_t), &(int32_t){(int32_t)cells[i]}, sizeof(int32_t));
    }
    out->length += (below + ranges) * width;
    return HILO_OK;
}

/* The size is known beforehand, so there is no need to fill the disk to find out. */
static hilo_status check_room(const struct output_file *file, u128 needed, hilo_error *error)
{
    struct statvfs disk;
    if (fstatvfs(fileno(file->stream), &disk) != 0 || disk.f_blocks == 0)
        return HILO_OK;
    const u128 free_bytes = (u128)disk.f_bfree * disk.f_frsize;
    if (needed <= free_bytes)
        return HILO_OK;
    return FAIL(error, HILO_IO, "%s needs %s of disk space, and %s is free", file->name,
                size_text(needed).text, size_text(free_bytes).text);
}

hilo_status npy_write(const struct task *task, const struct output_file *file, hilo_error *error)
{
    const size_t count = task->to - task->from + 1;
    TRY(check_room(file, HEADER_BYTES + (u128)count * count * cell_bytes(task), error));
    return write_rows(task, header(count, cell_bytes(task)), add_row, file, error);
}
