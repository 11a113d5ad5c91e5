/* The two layouts of a cost file. Each reader fills the file's columns and its count, and settles
 * their numbers. `row` is scratch. */
#ifndef HILO_CLI_COSTS_LAYOUT_H
#define HILO_CLI_COSTS_LAYOUT_H

#include "base/error.h"
#include "cli/costs/header.h"

hilo_status read_table(struct cursor text, const struct header *header,
                       const struct cost_format *format, struct row *row, struct cost_file *file,
                       hilo_error *error);

/* For text in which no header was found. */
hilo_status read_list(struct cursor text, const struct cost_format *format, struct row *row,
                      struct cost_file *file, hilo_error *error);

static inline hilo_status count_candidate(struct cost_file *file, size_t line, hilo_error *error)
{
    if (++file->count > MAX_CANDIDATES)
        return FAIL(error, HILO_INVALID, "line %zu: a cost file can list at most %d candidates",
                    line, MAX_CANDIDATES);
    buffer_add(&file->lines, (const char *)&(uint32_t){(uint32_t)line}, sizeof(uint32_t));
    return file->lines.failed ? FAIL_ALLOCATION(error) : HILO_OK;
}

#endif
