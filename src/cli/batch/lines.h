/* Cuts a stream into blocks of whole lines. A line is handed out as soon as it is complete, so a
 * program may write one to a pipe and wait for the answer. */
#ifndef HILO_CLI_BATCH_LINES_H
#define HILO_CLI_BATCH_LINES_H

#include "base/buffer.h"
#include "cli/process/pipeline.h"

enum {
    LINE_MAX_BYTES = 16 << 20,
    LINE_BULKY_BYTES = 256 << 10 /* only a block that holds a long line is larger */
};

struct line {
    const char *text; /* followed by a zero byte; NULL if the line is longer than the limit */
    size_t length;
    uint64_t number; /* from 1 */
};

/* Starts as zeros, and keeps its text's memory from one filling to the next. */
struct line_block {
    struct buffer text;
    size_t cursor;
    uint64_t number; /* of the line at the cursor */
    bool overlong;   /* the block stands for one line that was too long to keep */
};

struct line_reader;

/* The descriptor and the name, which is for messages, stay the caller's. */
hilo_status line_reader_open(int descriptor, const char *name, size_t max_bytes,
                             struct line_reader **reader, hilo_error *error);

/* Returns the failure that ended the stream early, if one did. */
hilo_status line_reader_close(struct line_reader *reader, hilo_error *error);

/* Takes at most `quota` lines, and waits for them no longer than a moment. */
enum supply line_reader_take(struct line_reader *reader, size_t quota, struct line_block *block);

/* The next line that is not blank, without its byte order mark. */
bool line_block_next(struct line_block *block, struct line *line);

#endif
