#include "grid.h"
#include "host/memory.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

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

size_t emu_capacity(void)
{
    static size_t capacity;
    if (emu_device.capacity)
        return emu_device.capacity;
    if (capacity)
        return capacity;
    double host = host_memory_available();
    struct rlimit limit;
    if (getrlimit(RLIMIT_DATA, &limit) == 0)
        host = fmin(host, (double)limit.rlim_cur);
    host /= emu_accesses_unseen ? WITHOUT_RECORDS : HOST_BYTES_PER_DEVICE_BYTE;
    capacity = (size_t)fmin(host, 8.0 * (1 << 30));
    return capacity;
}
