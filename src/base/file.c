#include "base/file.h"

#include "base/integer.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    NAME_ATTEMPTS = 1000
};

bool read_fully(int descriptor, void *bytes, size_t size, uint64_t offset)
{
    for (size_t done = 0; done < size;) {
        const ssize_t count =
            pread(descriptor, (char *)bytes + done, size - done, (off_t)(offset + done));
        if (count == 0)
            errno = ENODATA;
        if (count <= 0 && errno != EINTR)
            return false;
        done += (size_t)MAX(count, 0);
    }
    return true;
}

bool write_fully(int descriptor, const void *bytes, size_t size, uint64_t offset)
{
    for (size_t done = 0; done < size;) {
        const ssize_t count =
            pwrite(descriptor, (const char *)bytes + done, size - done, (off_t)(offset + done));
        if (count < 0 && errno != EINTR)
            return false;
        done += (size_t)MAX(count, 0);
    }
    return true;
}

bool file_lock(int descriptor, int kind)
{
    return flock(descriptor, kind | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

bool file_has_name(int descriptor, int folder, const char *name)
{
    struct stat opened;
    struct stat named;
    return fstat(descriptor, &opened) == 0 &&
           fstatat(folder, name, &named, AT_SYMLINK_NOFOLLOW) == 0 &&
           opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

bool file_sync(int folder, const char *name)
{
    const int descriptor = openat(folder, name, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    /* EINVAL means that there is no way to flush it, as with folders on some file systems. */
    const bool synced = fsync(descriptor) == 0 || errno == EINVAL;
    /* A page that could not be written stays in the cache, and looks as if it had been. */
    (void)posix_fadvise(descriptor, 0, 0, POSIX_FADV_DONTNEED);
    close(descriptor);
    return synced;
}

/* Of the path up to and with its last slash. */
static int folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path) + 1 : 0;
}

/* It lies beside its final name, since renames between folders share one lock in the whole file
 * system. Unlike mkstemp, this gives the permissions of any new file. */
bool atomic_file_open(struct atomic_file *file, int folder, const char *name, const char *prefix)
{
    *file = (struct atomic_file){.folder = folder, .name = name};
    for (int attempt = 0;; attempt++) {
        if (snprintf(file->temporary, PATH_MAX, "%.*s%s%ld-%d.tmp", folder_length(name), name,
                     prefix, syscall(SYS_gettid), attempt) >= PATH_MAX) {
            errno = ENAMETOOLONG;
            return false;
        }
        file->descriptor =
            openat(folder, file->temporary, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file->descriptor >= 0 || errno != EEXIST || attempt == NAME_ATTEMPTS)
            return file->descriptor >= 0;
    }
}

static bool give_name(const struct atomic_file *file, bool keep_existing)
{
    const int folder = file->folder;
    if (keep_existing) {
        if (renameat2(folder, file->temporary, folder, file->name, RENAME_NOREPLACE) == 0)
            return true;
        /* NFS, for one, lacks the flag. */
        if (fstatat(folder, file->name, &(struct stat){0}, AT_SYMLINK_NOFOLLOW) == 0)
            errno = EEXIST;
        if (errno != ENOENT)
            return false;
    }
    return renameat(folder, file->temporary, folder, file->name) == 0;
}

bool atomic_file_commit(struct atomic_file *file, unsigned flags)
{
    if (flags & ATOMIC_DURABLE && fsync(file->descriptor) != 0)
        return false;
    const bool closed = close(file->descriptor) == 0;
    file->descriptor = -1;
    if (!closed || !give_name(file, flags & ATOMIC_KEEP_EXISTING))
        return false;
    if (flags & ATOMIC_DURABLE) { /* and so is the name, where the folder allows it */
        char parent[PATH_MAX];
        (void)snprintf(parent, sizeof parent, "%.*s.", folder_length(file->name), file->name);
        (void)file_sync(file->folder, parent);
    }
    return true;
}

void atomic_file_discard(struct atomic_file *file)
{
    if (file->descriptor >= 0)
        close(file->descriptor);
    unlinkat(file->folder, file->temporary, 0);
}
