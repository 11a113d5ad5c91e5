/* Keeps other writers out of a folder, on any machine that shares it. */
#ifndef HILO_CLI_DATASET_LOCK_H
#define HILO_CLI_DATASET_LOCK_H

#include "base/folder.h"

/* It exists only while the folder is locked, or after its holder was killed. */
#define LOCK_NAME ".hilo.lock"

struct locked_folder {
    struct folder folder;
    bool has_lock_file;
    int lock_file;
};

/* Takes LOCK_SH or LOCK_EX on the open folder, or fails if another process is in the way. */
hilo_status lock_take(struct locked_folder *self, int kind, hilo_error *error);

/* Closes the folder, if it is open. With `remove` it is also deleted, if it is empty. */
void lock_release(struct locked_folder *self, bool remove);

#endif
