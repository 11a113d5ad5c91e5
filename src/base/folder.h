/* Files named relative to an open folder. Threads may share one. */
#ifndef HILO_BASE_FOLDER_H
#define HILO_BASE_FOLDER_H

#include "base/buffer.h"
#include "base/file.h"

/* What folder_write has not finished goes by a name that starts so. */
#define TEMPORARY_PREFIX ".part-"

struct folder {
    int descriptor;
    char *path; /* for messages; NULL if the folder is not open */
    /* If set, there is no such folder: it stays empty, and adds up the bytes written to it. */
    _Atomic uint64_t *tally;
};

/* `kind` is what the folder should be, such as "a dataset". The second makes it if need be. On
 * failure errno says why. */
hilo_status folder_open(struct folder *folder, const char *path, const char *kind,
                        hilo_error *error);
hilo_status folder_create(struct folder *folder, const char *path, const char *kind,
                          hilo_error *error);
void folder_close(struct folder *folder);
bool folder_has(const struct folder *folder, const char *name);

/* Fails with HILO_DAMAGED if the file is missing, is no plain file, or has over `limit` bytes. */
hilo_status folder_read(const struct folder *folder, const char *name, size_t limit,
                        struct buffer *contents, hilo_error *error);

/* The file appears whole or not at all, and is not flushed. */
hilo_status folder_write(const struct folder *folder, const char *name, const void *bytes,
                         size_t size, hilo_error *error);

/* Opens a new file that has no name, and so cannot outlive the process. */
hilo_status folder_open_scratch(const struct folder *folder, int *descriptor, hilo_error *error);

/* These succeed if there is nothing to do. */
hilo_status folder_make(const struct folder *folder, const char *name, hilo_error *error);
hilo_status folder_remove(const struct folder *folder, const char *name, hilo_error *error);

struct entry {
    const struct folder *folder;
    const char *path; /* relative to the folder */
    const char *name; /* its last part */
    void *user;
};

/* Calls `visit` for each entry of the subfolder `name`, which may be "." or missing, in no
 * particular order, until a call fails. */
typedef hilo_status folder_visitor(const struct entry *entry, hilo_error *error);
hilo_status folder_list(const struct folder *folder, const char *name, folder_visitor *visit,
                        void *user, hilo_error *error);

/* Describes the failure in errno, as in "cannot read FOLDER/NAME: ...", and yields HILO_IO. */
#define FAIL_TO(error, verb, folder, name)                                                         \
    FAIL(error, HILO_IO, "cannot " verb " %s/%s: %s", (folder)->path, name, strerror(errno))

/* The same for an attempt to write `size` bytes, with the room that there was. */
void folder_describe_write(const struct folder *folder, const char *name, size_t size,
                           hilo_error *error);

#endif
