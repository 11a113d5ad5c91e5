/* From one line of a batch to its line of output. */
#ifndef HILO_CLI_BATCH_REPLY_H
#define HILO_CLI_BATCH_REPLY_H

#include "cli/batch/lines.h"
#include "cli/batch/search_request.h"

#include <hilo/coins.h>

/* What the command line says about every line. */
struct batch_settings {
    hilo_input search;
    hilo_coins_spec coins;
    hilo_solve_options options;
};

/* What one thread needs to reply to lines. The last two start as zeros. */
struct replier {
    const struct batch_settings *settings;
    hilo_context *context;
    bool has_whole_machine;
    struct request request;
    struct buffer scratch;
};

enum reply {
    REPLY_EXACT,
    REPLY_INEXACT,
    REPLY_ERROR,
    REPLY_TOO_LARGE, /* nothing was added: the line is for a replier with the whole machine */
    REPLY_CANCELLED  /* nothing was added */
};

enum reply reply_to_line(struct replier *replier, struct line line, struct buffer *out);

/* Gives back the memory that is kept between lines. The replier stays usable. */
void replier_release(struct replier *replier);

#endif
