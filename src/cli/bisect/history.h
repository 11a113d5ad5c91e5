/* The commits that may still be the first bad one. */
#ifndef HILO_CLI_BISECT_HISTORY_H
#define HILO_CLI_BISECT_HISTORY_H

#include "base/buffer.h"

struct commit {
    const char *hash;
    size_t first_parent, parent_count; /* in `parents`; only those that are suspects too */
    double cost, weight;
    bool skipped;    /* in git */
    bool untestable; /* by its cost; git is told once nothing else is left */
};

/* Starts as zeros. Parents come before their children, and the bad commit is last. */
struct history {
    struct commit *commits;
    size_t count;
    size_t *parents;
    struct commit **by_hash;
    struct buffer text;
};

/* Takes over `text`, the output of `git rev-list --parents --topo-order --reverse`, with its NUL.
 */
hilo_status history_parse(struct history *history, struct buffer *text, hilo_error *error);
void history_free(struct history *history);

/* The first commit whose hash starts with `prefix`, in any case, or NULL. `ambiguous` may be NULL.
 */
struct commit *history_find(const struct history *history, const char *prefix, bool *ambiguous);

static inline bool history_can_test(const struct history *history, size_t index)
{
    return index + 1 < history->count && !history->commits[index].skipped &&
           !history->commits[index].untestable;
}

#endif
