/* A temporary that nobody has locked is abandoned. Its name tells the machine that made it, since
 * some shared file systems show a lock to that machine alone. */
#include "cli/output/temporary.h"

#include "base/folder.h"

#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define OUTPUT_PREFIX ".hilo-"

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

bool is_temporary_name(const char *name)
{
    return starts_with(name, OUTPUT_PREFIX);
}

static hilo_status remove_if_abandoned(const struct entry *entry, hilo_error *error)
{
    const int folder = entry->folder->descriptor;
    const int file = starts_with(entry->name, entry->user)
                         ? openat(folder, entry->name, O_RDWR | O_NOFOLLOW | O_CLOEXEC)
                         : -1;
    if (file < 0)
        return HILO_OK;
    if (flock(file, LOCK_EX | LOCK_NB) == 0 && file_has_name(file, folder, entry->name))
        (void)folder_remove(entry->folder, entry->name, error);
    close(file);
    return HILO_OK;
}

/* Once, since a run writes to one folder, and may write thousands of files there. */
static void sweep_beside(const char *path, char *prefix)
{
    static bool swept;
    char copy[PATH_MAX];
    struct folder folder;
    (void)snprintf(copy, sizeof copy, "%s", path);
    if (swept || folder_open(&folder, dirname(copy), "", NULL) != HILO_OK)
        return;
    swept = true;
    (void)folder_list(&folder, ".", remove_if_abandoned, prefix, NULL);
    folder_close(&folder);
}

bool temporary_open(struct atomic_file *file, const char *path)
{
    char host[HOST_NAME_MAX + 1] = "";
    char prefix[sizeof OUTPUT_PREFIX + sizeof host];
    (void)gethostname(host, sizeof host);
    (void)snprintf(prefix, sizeof prefix, OUTPUT_PREFIX "%.*s@", (int)strcspn(host, "/"), host);
    sweep_beside(path, prefix);
    while (atomic_file_open(file, AT_FDCWD, path, prefix)) {
        /* Until it is locked, another run's sweep may take it. */
        if (file_lock(file->descriptor, LOCK_EX) &&
            file_has_name(file->descriptor, AT_FDCWD, file->temporary))
            return true;
        close(file->descriptor);
    }
    return false;
}
