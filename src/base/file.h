/* Single files. A function that returns false leaves the cause in errno. `folder` is an open
 * folder or AT_FDCWD, as for openat. */
#ifndef HILO_BASE_FILE_H
#define HILO_BASE_FILE_H

#include <hilo/core.h>

#include <limits.h>

/* Like pread and pwrite, but all or nothing. */
bool read_fully(int descriptor, void *bytes, size_t size, uint64_t offset);
bool write_fully(int descriptor, const void *bytes, size_t size, uint64_t offset);

/* Takes flock's LOCK_SH or LOCK_EX, unless another holder is in the way. The lock ends with its
 * process. Some cluster file systems have no locks, and are used without. */
bool file_lock(int descriptor, int kind);

/* Whether an open file still goes by the name. A lock on one that was removed guards nothing. */
bool file_has_name(int descriptor, int folder, const char *name);

/* Waits until a file or a folder is on the disk, and has later reads come from there. */
bool file_sync(int folder, const char *name);

/* A file that appears under its name whole, or not at all. */
struct atomic_file {
    int folder;
    const char *name;
    int descriptor;
    char temporary[PATH_MAX];
};

enum {
    ATOMIC_DURABLE = 1,      /* it is on the disk before it has its name */
    ATOMIC_KEEP_EXISTING = 2 /* fail with EEXIST rather than replace a file */
};

/* Creates a temporary file whose name starts with `prefix`, by which a later run can know it. */
bool atomic_file_open(struct atomic_file *file, int folder, const char *name, const char *prefix);

/* An opened file is either given its name, or discarded; the latter also if the former fails. */
bool atomic_file_commit(struct atomic_file *file, unsigned flags);
void atomic_file_discard(struct atomic_file *file);

#endif
