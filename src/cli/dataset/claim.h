/* Takes a folder for one writer of one dataset. */
#ifndef HILO_CLI_DATASET_CLAIM_H
#define HILO_CLI_DATASET_CLAIM_H

#include "cli/dataset/lock.h"
#include "cli/dataset/manifest.h"
#include "cli/dataset/names.h"

enum folder_content {
    CONTENT_NONE, /* or something that --force lets go */
    CONTENT_UNFINISHED,
    CONTENT_COMPLETE
};

struct claim {
    struct locked_folder output; /* its lock is shared by the writers of shards */
    struct locked_folder shard;
    const struct folder *folder; /* the one of the two that takes the records */
    enum folder_content content;
    bool withdrawn; /* that folder is to go with the claim, if it is empty */
};

/* Makes and locks the folder, and looks at what it holds. If that is the recipe's dataset, the
 * recipe gets the larger of the two numbers of attempts, which reaches the records of both runs.
 * The claim must be released even if this fails. */
hilo_status claim_folder(const char *output, struct recipe *recipe, bool force, struct claim *claim,
                         hilo_error *error);
void claim_release(struct claim *claim);

#endif
