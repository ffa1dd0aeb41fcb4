#include "harness.h"
#include <sys/mman.h>

enum {
    GUARD = 4096,  // bytes on either side of an array; keeps cudaMalloc's alignment
    POISON = 0xff, // a float or a double made of these bytes is NaN
    MAX_ALLOCATIONS = 64,
};

typedef struct {
    const char *name;
    unsigned char *start; // of the array: its first guard zone lies before this
    size_t bytes;
    Role role;
    bool on_device, pinned;
    uint64_t checksum;
} Allocation;

static Allocation arrays[MAX_ALLOCATIONS];
static size_t array_count;

bool memory_has_device = true;

static size_t bytes_of(const char *name, size_t rows, size_t cols, size_t element_size)
{
    size_t bytes = 0;
    if (__builtin_mul_overflow(rows, cols, &bytes) ||
        __builtin_mul_overflow(bytes, element_size, &bytes) || bytes > SIZE_MAX / 2)
        fail(EXIT_USAGE, "%s would be larger than any memory; try a smaller --size", name);
    if (array_count == MAX_ALLOCATIONS)
        fail(EXIT_USAGE, "%s is one array too many; raise MAX_ALLOCATIONS in %s", name, __FILE__);
    return bytes;
}

static void poison(unsigned char *start, size_t bytes, bool on_device)
{
    if (on_device)
        CUDA_CHECK(cudaMemset(start, POISON, bytes));
    else
        memset(start, POISON, bytes);
}

static void *add_array(Allocation array)
{
    poison(array.start - GUARD, GUARD, array.on_device);
    poison(array.start + array.bytes, GUARD, array.on_device);
    arrays[array_count++] = array;
    return array.start;
}

void *host_array(const char *name, size_t rows, size_t cols, size_t element_size, Role role)
{
    size_t bytes = bytes_of(name, rows, cols, element_size);
    void *block = NULL;
    if (posix_memalign(&block, GUARD, GUARD + bytes + GUARD) != 0)
        fail(EXIT_USAGE, "the host has no room for %s (%zu bytes); try a smaller --size", name,
             bytes);
    madvise(block, bytes, MADV_HUGEPAGE); // a hint: gigabytes fill far sooner in large pages
    return add_array((Allocation){name, (unsigned char *)block + GUARD, bytes, .role = role});
}

void *device_array(const char *name, size_t rows, size_t cols, size_t element_size, Role role)
{
    size_t bytes = bytes_of(name, rows, cols, element_size);
    void *block = NULL;
    if (!memory_has_device)
        return NULL;
    CUDA_CHECK(cudaMalloc(&block, GUARD + bytes + GUARD));
    void *start = add_array(
        (Allocation){name, (unsigned char *)block + GUARD, bytes, role, .on_device = true});
    backend_label(&(Array){name, start, rows, cols, element_size, role == INPUT});
    return start;
}

void memory_free_arrays(void)
{
    for (; array_count > 0; array_count--) {
        Allocation *array = &arrays[array_count - 1];
        if (array->pinned)
            CUDA_CHECK(cudaHostUnregister(array->start));
        if (array->on_device)
            CUDA_CHECK(cudaFree(array->start - GUARD));
        else
            free(array->start - GUARD);
    }
}

static void copy_array(const Allocation *array)
{
    for (const Allocation *host = arrays; host < arrays + array_count; host++) {
        if (host->on_device || host->role != array->role || host->bytes != array->bytes ||
            strcmp(host->name, array->name) != 0)
            continue;
        if (array->role == OUTPUT)
            CUDA_CHECK(cudaMemcpy(host->start, array->start, array->bytes, cudaMemcpyDeviceToHost));
        else
            CUDA_CHECK(cudaMemcpy(array->start, host->start, array->bytes, cudaMemcpyHostToDevice));
        return;
    }
}

void memory_copy(Role role)
{
    for (const Allocation *array = arrays; array < arrays + array_count; array++)
        if (array->on_device && array->role == role)
            copy_array(array);
}

double memory_estimate_copies(const EmuCard *card, double stretch, bool pinned)
{
    double ms = 0;
    for (const Allocation *array = arrays; array < arrays + array_count; array++)
        if (array->on_device && array->role != SCRATCH)
            ms += backend.estimator->copy_ms(card, stretch * (double)array->bytes, pinned);
    return ms;
}

void memory_pin(void)
{
    for (Allocation *array = arrays; array < arrays + array_count; array++)
        if (!array->on_device && array->role != SCRATCH && array->bytes > 0) {
            CUDA_CHECK(cudaHostRegister(array->start, array->bytes, cudaHostRegisterDefault));
            array->pinned = true;
        }
}

void memory_seal_inputs(void)
{
    for (Allocation *array = arrays; array < arrays + array_count; array++)
        if (array->on_device && array->role == INPUT)
            array->checksum = backend_checksum(array->start, array->bytes);
}

void memory_poison_host_outputs(void)
{
    const size_t chunk = 1 << 24;
    for (const Allocation *array = arrays; array < arrays + array_count; array++) {
        if (array->on_device || array->role != OUTPUT)
            continue;
#pragma omp parallel for if (array->bytes > chunk)
        for (size_t at = 0; at < array->bytes; at += chunk)
            memset(array->start + at, POISON,
                   array->bytes - at < chunk ? array->bytes - at : chunk);
    }
}

void memory_poison_device_outputs(void)
{
    for (const Allocation *array = arrays; array < arrays + array_count; array++)
        if (array->on_device && array->role == OUTPUT)
            CUDA_CHECK(cudaMemset(array->start, POISON, array->bytes));
}

// Restores a zone that has changed, so that the next variant is not blamed for it.
static bool guard_changed(unsigned char *zone, bool on_device)
{
    unsigned char copy[GUARD];
    if (on_device)
        CUDA_CHECK(cudaMemcpy(copy, zone, GUARD, cudaMemcpyDeviceToHost));
    else
        memcpy(copy, zone, GUARD);
    bool changed = copy[0] != POISON || memcmp(copy, copy + 1, GUARD - 1) != 0;
    if (changed)
        poison(zone, GUARD, on_device);
    return changed;
}

void memory_find_damage(Result *result)
{
    for (const Allocation *array = arrays; array < arrays + array_count; array++) {
        bool before = guard_changed(array->start - GUARD, array->on_device);
        bool after = guard_changed(array->start + array->bytes, array->on_device);
        bool changed = array->on_device && array->role == INPUT &&
                       array->checksum != backend_checksum(array->start, array->bytes);
        if (before || after)
            result_fail(result, "it wrote %s of %s: test the index before you store",
                        after ? "past the end" : "before the start", array->name);
        if (changed) {
            result_fail(result, "it changed %s, which is an input", array->name);
            copy_array(array);
        }
    }
}
