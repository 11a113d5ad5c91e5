/* NumPy's .npy format, version 1.0: a short header, and then the square array in row order. */
#include "base/error.h"
#include "cli/export/sheet.h"

#include <sys/statvfs.h>

enum {
    HEADER_BYTES = 128, /* a multiple of 64, which aligns the array */
    PREFIX_BYTES = 10   /* the magic string, the version and the length of the rest */
};

static size_t cell_bytes(const struct task *task)
{
    return hilo_solution_summary(task->solution)->cell_bits / 8;
}

static hilo_status add_row(struct sheet *sheet, uint64_t from, const int64_t *cells,
                           hilo_error *error)
{
    const struct task *task = sheet->task;
    const size_t width = cell_bytes(task);
    const size_t below = from - task->from;
    const size_t ranges = task->to - from + 1;
    char *row = buffer_reserve(&sheet->out, (below + ranges) * width);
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
    sheet->out.length += (below + ranges) * width;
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

hilo_status npy_write(struct sheet *sheet, hilo_error *error)
{
    static const char prefix[PREFIX_BYTES] = {
        '\x93', 'N', 'U', 'M', 'P', 'Y', 1, 0, HEADER_BYTES - PREFIX_BYTES, 0};
    const size_t count = sheet->task->to - sheet->task->from + 1;
    const size_t width = cell_bytes(sheet->task);
    TRY(check_room(&sheet->file, HEADER_BYTES + (u128)count * count * width, error));
    struct buffer *out = &sheet->out;
    buffer_add(out, prefix, sizeof prefix);
    buffer_format(out, "{'descr': '<i%zu', 'fortran_order': False, 'shape': (%zu, %zu), }", width,
                  count, count);
    buffer_format(out, "%*s\n", HEADER_BYTES - 1 - (int)out->length, "");
    return sheet_write(sheet, add_row, error);
}
