// cudaMemcpy waits for the kernel to end, and then starts a copy. Here the kernel writes straight
// into host memory, which the host polls, so it can queue its next launch while that kernel runs.

#include "gpu.h"
#include "operations.h"
#include <stdint.h>

// A slot's 8 bytes arrive together. An empty one holds a NaN that no arithmetic produces.
typedef union {
    uint64_t bits;
    double number;
} Slot;

static const uint64_t EMPTY = 0x7ff8dead0000beefU;
enum { POLLS_PER_QUERY = 1 << 16 };

static volatile Slot *slots;
static void *slots_for_device;

void mapped_open(size_t most_numbers)
{
    void *memory = NULL;
    CUDA_CHECK(cudaHostAlloc(&memory, most_numbers * sizeof(Slot), cudaHostAllocMapped));
    CUDA_CHECK(cudaHostGetDevicePointer(&slots_for_device, memory, 0));
    slots = memory;
}

void mapped_close(void)
{
    if (slots)
        CUDA_CHECK(cudaFreeHost((void *)slots));
    slots = NULL;
}

volatile double *mapped_expect(size_t count)
{
    for (size_t i = 0; i < count; i++)
        slots[i].bits = EMPTY;
    return slots_for_device;
}

// A kernel that has failed will never write. Its slot then reads as NaN, which ends any method.
double mapped_take(size_t slot)
{
    for (size_t polls = 1; slots[slot].bits == EMPTY; polls++)
        if (polls % POLLS_PER_QUERY == 0 && cudaStreamQuery(0) != cudaErrorNotReady)
            break;
    return slots[slot].number;
}
