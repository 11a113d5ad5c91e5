#include "machine/cgroup.h"

#include "base/integer.h"

#include <stdlib.h>
#include <string.h>

enum {
    LINE_BYTES = 2 * PATH_MAX
};

static bool list_has(const char *list, const char *word)
{
    const size_t length = strlen(word);
    for (;; list++) {
        const size_t item = strcspn(list, ",\n");
        if (item == length && strncmp(list, word, length) == 0)
            return true;
        list += item;
        if (*list != ',')
            return false;
    }
}

/* Lines read "ID:CONTROLLERS:PATH". Version 2 names no controllers, and has all that are left. */
static bool read_membership(const char *root, const char *controller, char path[PATH_MAX],
                            bool *unified)
{
    FILE *file = sysfile_open(root, "proc/self/cgroup");
    if (!file)
        return false;
    bool found = false;
    char line[LINE_BYTES];
    while ((!found || *unified) && fgets(line, sizeof line, file)) {
        char *rest = line;
        strsep(&rest, ":");
        const char *controllers = strsep(&rest, ":");
        if (rest && (!*controllers || list_has(controllers, controller))) {
            *unified = !*controllers;
            found = snprintf(path, PATH_MAX, "%s", strsep(&rest, "\n")) < PATH_MAX;
        }
    }
    fclose(file);
    return found;
}

/* The mount table writes spaces and backslashes as \040 and \134. */
static char *unescape(char *text)
{
    char *out = text;
    for (const char *in = text; *in; in++) {
        if (*in == '\\' && strspn(in + 1, "01234567") >= 3) {
            *out++ = (char)((in[1] - '0') << 6 | (in[2] - '0') << 3 | (in[3] - '0'));
            in += 3;
        } else {
            *out++ = *in;
        }
    }
    *out = '\0';
    return text;
}

struct mount {
    const char *top; /* the group that the mount point shows */
    const char *point;
    const char *type;
    const char *options;
};

/* Lines read "ID PARENT DEVICE TOP POINT ... - TYPE SOURCE OPTIONS". */
static bool parse_mount(char *line, struct mount *mount)
{
    char *tail = strstr(line, " - ");
    if (!tail)
        return false;
    *tail = '\0';
    tail += 3;
    for (int skipped = 0; skipped < 3; skipped++)
        strsep(&line, " ");
    char *top = strsep(&line, " ");
    char *point = strsep(&line, " ");
    mount->type = strsep(&tail, " ");
    strsep(&tail, " ");
    mount->options = tail;
    if (!point || !tail)
        return false;
    mount->top = unescape(top);
    mount->point = unescape(point);
    return true;
}

/* The part of `path` below `top`, or NULL if it lies elsewhere. */
static const char *path_below(const char *path, const char *top)
{
    const size_t length = strcmp(top, "/") == 0 ? 0 : strlen(top);
    if (strncmp(path, top, length) != 0 || (path[length] != '/' && path[length] != '\0'))
        return NULL;
    return path + length;
}

static bool mount_serves(const struct mount *mount, const char *controller, bool unified)
{
    if (unified)
        return strcmp(mount->type, "cgroup2") == 0;
    return strcmp(mount->type, "cgroup") == 0 && list_has(mount->options, controller);
}

void cgroup_find(const char *root, const char *controller, struct cgroup *group)
{
    *group = (struct cgroup){0};
    char path[PATH_MAX];
    if (!read_membership(root, controller, path, &group->unified))
        return;
    FILE *file = sysfile_open(root, "proc/self/mountinfo");
    if (!file)
        return;
    char line[LINE_BYTES];
    while (fgets(line, sizeof line, file)) {
        struct mount mount;
        if (!parse_mount(line, &mount) || !mount_serves(&mount, controller, group->unified))
            continue;
        /* The last match wins, since a later mount hides an earlier one. */
        const char *below = path_below(path, mount.top);
        if (below) {
            snprintf(group->folder, sizeof group->folder, "%s%s%s", root, mount.point, below);
            group->top_length = strlen(root) + strlen(mount.point);
        }
    }
    fclose(file);
}

static uint64_t least_over_ancestors(const struct cgroup *group,
                                     uint64_t (*read)(const char *folder))
{
    if (!group->folder[0])
        return NO_NUMBER;
    struct cgroup ancestor = *group;
    uint64_t least = NO_NUMBER;
    for (;;) {
        const uint64_t value = read(ancestor.folder);
        least = MIN(least, value);
        char *slash = strrchr(ancestor.folder, '/');
        if (!slash || slash < ancestor.folder + ancestor.top_length)
            return least;
        *slash = '\0';
    }
}

static uint64_t quota_cpus(uint64_t quota, uint64_t period)
{
    if (quota == NO_NUMBER || period == NO_NUMBER || period == 0)
        return NO_NUMBER;
    return MAX(divide_up(quota, period), 1);
}

static uint64_t cpus_v1(const char *folder)
{
    return quota_cpus(sysfile_number(folder, "cpu.cfs_quota_us", 0),
                      sysfile_number(folder, "cpu.cfs_period_us", 0));
}

static uint64_t cpus_v2(const char *folder)
{
    return quota_cpus(sysfile_number(folder, "cpu.max", 0), sysfile_number(folder, "cpu.max", 1));
}

uint64_t cgroup_cpus(const struct cgroup *group)
{
    return least_over_ancestors(group, group->unified ? cpus_v2 : cpus_v1);
}

static uint64_t memory_stat(const char *folder, const char *key)
{
    return number_or_zero(sysfile_field(folder, "memory.stat", key));
}

static uint64_t headroom_under(uint64_t limit, uint64_t used, uint64_t cached)
{
    const uint64_t held = used - MIN(used, cached);
    return limit - MIN(limit, held);
}

static uint64_t headroom_v1(const char *folder)
{
    /* This one also knows the ancestors that a container hides. */
    const uint64_t inherited = sysfile_field(folder, "memory.stat", "hierarchical_memory_limit");
    const uint64_t own = sysfile_number(folder, "memory.limit_in_bytes", 0);
    const uint64_t limit = MIN(own, inherited);
    if (limit > INT64_MAX / 2) /* "no limit" is written as nearly 2^63 */
        return NO_NUMBER;
    return headroom_under(limit, number_or_zero(sysfile_number(folder, "memory.usage_in_bytes", 0)),
                          memory_stat(folder, "total_active_file") +
                              memory_stat(folder, "total_inactive_file"));
}

static uint64_t headroom_v2(const char *folder)
{
    /* Past memory.high a process is not killed, but slowed almost to a halt. */
    const uint64_t max = sysfile_number(folder, "memory.max", 0);
    const uint64_t high = sysfile_number(folder, "memory.high", 0);
    const uint64_t limit = MIN(max, high);
    if (limit == NO_NUMBER)
        return NO_NUMBER;
    return headroom_under(limit, number_or_zero(sysfile_number(folder, "memory.current", 0)),
                          memory_stat(folder, "active_file") +
                              memory_stat(folder, "inactive_file"));
}

uint64_t cgroup_memory_headroom(const struct cgroup *group)
{
    return least_over_ancestors(group, group->unified ? headroom_v2 : headroom_v1);
}
