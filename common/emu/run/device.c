#include "grid.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

// A byte that kernels write has up to nine bytes of records, and the program has its own copies.
enum { HOST_BYTES_PER_DEVICE_BYTE = 12, WITHOUT_RECORDS = 3 };

EmuDevice emu_device = {.sm_count = 3,
                        .threads_per_sm = 1024,
                        .blocks_per_sm = 16,
                        .shared_per_sm = MAX_SHARED_PER_BLOCK};
unsigned emu_warp_size = 32;
cudaError_t emu_sticky_error;

__attribute__((constructor(101))) static void read_warp_size(void)
{
    const char *size = getenv("EMU_WARP");
    if (size && !strcmp(size, "64")) {
        emu_warp_size = 64;
    } else if (size && *size && strcmp(size, "32") != 0) {
        fputs("emulator: EMU_WARP must be 32 or 64\n", stderr);
        exit(2);
    }
}

unsigned emu_occupancy(unsigned threads, size_t shared_bytes)
{
    unsigned warps = (threads + emu_warp_size - 1) / emu_warp_size;
    size_t blocks =
        MIN(emu_device.blocks_per_sm, emu_device.threads_per_sm / emu_warp_size / MAX(warps, 1));
    return (unsigned)(shared_bytes ? MIN(blocks, emu_device.shared_per_sm / shared_bytes) : blocks);
}

// The number after `label` at the start of a line of the file, or infinity.
static double number_in(const char *path, const char *label)
{
    double number = INFINITY;
    FILE *file = fopen(path, "r");
    char line[200];
    while (file && fgets(line, sizeof line, file))
        if (!strncmp(line, label, strlen(label)) && strtod(line + strlen(label), NULL) > 0)
            number = strtod(line + strlen(label), NULL);
    if (file)
        fclose(file);
    return number;
}

// The least limit of this process's control group and of those above it, where Slurm sets a job's.
static double group_limit(const char *key, const char *root, const char *name)
{
    double limit = INFINITY;
    FILE *groups = fopen("/proc/self/cgroup", "r");
    for (char line[250], *group; groups && fgets(line, sizeof line, groups);) {
        if (!(group = strstr(line, key)))
            continue;
        group += strlen(key);
        for (char *end = strchrnul(group, '\n'); end; end = strrchr(group, '/')) {
            *end = '\0';
            limit = fmin(limit, number_in(emu_text("%s%s/%s", root, group, name), ""));
        }
    }
    if (groups)
        fclose(groups);
    return limit;
}

size_t emu_capacity(void)
{
    static size_t capacity;
    if (emu_device.capacity)
        return emu_device.capacity;
    if (capacity)
        return capacity;
    double host = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    host = fmin(host, 1024 * number_in("/proc/meminfo", "MemAvailable:"));
    host = fmin(host, group_limit("0::", "/sys/fs/cgroup", "memory.max"));
    host = fmin(host, group_limit(":memory:", "/sys/fs/cgroup/memory", "memory.limit_in_bytes"));
    struct rlimit limit;
    if (getrlimit(RLIMIT_DATA, &limit) == 0)
        host = fmin(host, (double)limit.rlim_cur);
    if (getrlimit(RLIMIT_AS, &limit) == 0)
        host = fmin(host, (double)limit.rlim_cur);
    host /= emu_accesses_unseen ? WITHOUT_RECORDS : HOST_BYTES_PER_DEVICE_BYTE;
    capacity = (size_t)fmin(host, 8.0 * (1 << 30));
    return capacity;
}
