#include "memory.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

// Copies what follows `key` on the first line of the file that has it.
static void find_line(const char *path, const char *key, char rest[PATH_MAX])
{
    char line[PATH_MAX];
    FILE *file = fopen(path, "r");
    rest[0] = '\0';
    while (file && !rest[0] && fgets(line, sizeof line, file))
        if (strstr(line, key))
            sscanf(strstr(line, key) + strlen(key), " %4095[^\n]", rest);
    if (file)
        fclose(file);
}

// A limit that is not stated, or is "max", is no limit.
static double read_limit(const char *path, const char *key)
{
    char text[PATH_MAX], *end = NULL;
    find_line(path, key, text);
    double number = strtod(text, &end);
    return end == text ? INFINITY : number;
}

// A control group is bound by its own limit and by those of the groups above it: Slurm sets a job's
// two levels above its tasks.
static double control_group_limit(const char *key, const char *root, const char *file)
{
    char group[PATH_MAX], path[PATH_MAX + 64];
    double limit = INFINITY;
    find_line("/proc/self/cgroup", key, group);
    for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
        *end = '\0';
        snprintf(path, sizeof path, "%s%s/%s", root, group, file);
        limit = fmin(limit, read_limit(path, ""));
    }
    return limit;
}

double host_memory_available(void)
{
    double bytes = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    bytes = fmin(bytes, 1024 * read_limit("/proc/meminfo", "MemAvailable:"));
    bytes = fmin(bytes, control_group_limit("0::", "/sys/fs/cgroup", "memory.max"));
    bytes = fmin(bytes,
                 control_group_limit(":memory:", "/sys/fs/cgroup/memory", "memory.limit_in_bytes"));
    struct rlimit limit;
    return getrlimit(RLIMIT_AS, &limit) == 0 ? fmin(bytes, (double)limit.rlim_cur) : bytes;
}
