#include "cli/export/sheet.h"

#include "base/error.h"
#include "base/integer.h"
#include "cli/output/print.h"
#include "cli/process/progress.h"
#include "cli/process/signals.h"

#include <hilo/store.h>

enum {
    ROWS_FROM_MEMORY = 16,
    ROWS_FROM_STORE = 256,
    MEMORY_SHARE = 4 /* a strip takes at most one part in so many */
};

static hilo_status choose_height(const struct task *task, size_t *height, hilo_error *error)
{
    *height = ROWS_FROM_MEMORY;
    if (!hilo_store_describe(task->solution))
        return HILO_OK;
    const hilo_topology *topology;
    TRY(hilo_context_topology(task->context, &topology, error));
    const size_t row_bytes = (task->to - task->from + 1) * sizeof(int64_t);
    *height = MAX(MIN(topology->memory / MEMORY_SHARE / row_bytes, ROWS_FROM_STORE), 1);
    return HILO_OK;
}

hilo_status sheet_write(struct sheet *sheet, row_encoder *encode, hilo_error *error)
{
    const struct task *task = sheet->task;
    const size_t count = task->to - task->from + 1;
    size_t height;
    TRY(choose_height(task, &height, error));
    TRY(buffer_reset(&sheet->strip, height * count * sizeof(int64_t), error));
    int64_t *cells = (void *)sheet->strip.data;
    hilo_progress progress = {.unit = "cells"};
    for (uint64_t top = task->from; top <= task->to; top += height) {
        const size_t width = task->to - top + 1;
        const size_t rows = MIN(height, width);
        TRY(hilo_solution_copy(task->solution, top, top, rows, width, cells, error));
        for (size_t row = 0; row < rows; row++) {
            TRY(signals_check(error));
            TRY(encode(sheet, top + row, cells + row * width + row, error));
            TRY(buffer_write(&sheet->out, sheet->file.stream, sheet->file.name, error));
            progress.done += width - row;
            progress.share = (double)progress.done / ((double)count * (double)(count + 1) / 2);
            progress_report(NULL, &progress);
        }
    }
    return HILO_OK;
}
