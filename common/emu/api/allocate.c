// Allocating and freeing, and the homes of __device__, __constant__ and __shared__ variables.
#include "api.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static size_t device_bytes_used;

cudaError_t cudaMemGetInfo(size_t *free_bytes, size_t *total_bytes)
{
    *total_bytes = emu_capacity();
    *free_bytes = emu_capacity() - device_bytes_used;
    return cudaSuccess;
}

// A program that was written for a card may never look at what cudaMalloc returns.
static void warn_of_capacity(size_t bytes, size_t room, Site site)
{
    static bool warned;
    if (!warned && !emu_findings_caught)
        emu_print_message(
            site,
            emu_text("warning: there is no room for %zu MB, since %zu of the emulator's %zu MB of "
                     "device memory are free",
                     bytes >> 20, room >> 20, emu_capacity() >> 20),
            emu_accesses_unseen
                ? "Use a smaller size."
                : "Use a smaller size, or emucc --fast, which has four times as much.");
    warned = true;
}

static cudaError_t allocate(void **pointer, size_t bytes, Space space, Site site)
{
    HOLD_RUNTIME;
    if (emu_sticky_error)
        return emu_sticky_error;
    if (!pointer)
        return emu_error(cudaErrorInvalidValue);
    *pointer = NULL;
    size_t room = emu_capacity() - (space == PINNED ? 0 : device_bytes_used);
    Buffer *buffer = bytes && bytes <= room ? emu_buffer_new(space, bytes) : NULL;
    emu_note_allocation(buffer, bytes, site);
    if (bytes > room)
        warn_of_capacity(bytes, room, site);
    if (!buffer)
        return emu_error(bytes ? cudaErrorMemoryAllocation : cudaSuccess);
    buffer->made_at = site;
    device_bytes_used += space == PINNED ? 0 : bytes;
    *pointer = buffer->base;
    return cudaSuccess;
}

static cudaError_t release(void *pointer, bool pinned, Site site)
{
    if (!pointer)
        return emu_sticky_error;
    Buffer *buffer = emu_buffer_at(pointer);
    if (buffer && buffer->freed)
        emu_find(CHECK_POINTERS, site, "Free each allocation once.",
                 "%s was freed here, and before at %s", emu_buffer_name(buffer),
                 emu_site_text(buffer->freed_at));
    if (buffer && pointer == buffer->start && pointer != buffer->base)
        emu_find(CHECK_POINTERS, site, "Free only what you allocated.",
                 "this call frees %s, which is the caller's", buffer->name);
    if (!buffer || buffer->freed || buffer->base != pointer || buffer->space > PINNED ||
        (buffer->space == PINNED) != pinned)
        return emu_error(cudaErrorInvalidValue);
    device_bytes_used -= pinned ? 0 : buffer->bytes;
    buffer->freed_at = site;
    emu_buffer_free(buffer, !emu_checks(CHECK_BOUNDS));
    return emu_sticky_error;
}

cudaError_t cudaMalloc(void **pointer, size_t bytes)
{
    return allocate(pointer, bytes, GLOBAL, CALL_SITE);
}

cudaError_t cudaMallocAsync(void **pointer, size_t bytes, cudaStream_t stream)
{
    (void)stream;
    return allocate(pointer, bytes, GLOBAL, CALL_SITE);
}

cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t width, size_t height)
{
    size_t bytes;
    *pitch = (width + 511) / 512 * 512;
    if (*pitch < width || __builtin_mul_overflow(*pitch, height, &bytes))
        return emu_error(cudaErrorMemoryAllocation);
    return allocate(pointer, bytes, GLOBAL, CALL_SITE);
}

cudaError_t cudaMallocManaged(void **pointer, size_t bytes, unsigned flags)
{
    (void)flags;
    return allocate(pointer, bytes, MANAGED, CALL_SITE);
}

cudaError_t cudaMallocHost(void **pointer, size_t bytes)
{
    return allocate(pointer, bytes, PINNED, CALL_SITE);
}

cudaError_t cudaHostAlloc(void **pointer, size_t bytes, unsigned flags)
{
    (void)flags;
    return allocate(pointer, bytes, PINNED, CALL_SITE);
}

cudaError_t cudaFree(void *pointer)
{
    HOLD_RUNTIME;
    emu_host_wait_for_all();
    return release(pointer, false, CALL_SITE);
}

cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream)
{
    HOLD_RUNTIME;
    Buffer *buffer = emu_buffer_at(pointer);
    emu_queue_begin(emu_queue_of(stream));
    if (buffer && !buffer->freed && emu_overlapping)
        emu_check_overlap(buffer, buffer->base, buffer->bytes, WRITE, "this call frees", CALL_SITE);
    emu_queue_end();
    return release(pointer, false, CALL_SITE);
}

cudaError_t cudaFreeHost(void *pointer)
{
    HOLD_RUNTIME;
    emu_host_wait_for_all();
    return release(pointer, true, CALL_SITE);
}

cudaError_t cudaDeviceReset(void)
{
    HOLD_RUNTIME;
    emu_host_wait_for_all();
    if (!emu_has_found())
        emu_sticky_error = cudaSuccess;
    for (size_t granule = 0; granule < emu_arena.bytes >> GRANULE_BITS; granule++) {
        const Buffer *buffer = emu_arena.owners[granule];
        if (buffer && !buffer->freed && buffer->space <= PINNED)
            release(buffer->start, buffer->space == PINNED, CALL_SITE);
    }
    return cudaSuccess;
}

// ---- Registered host memory ----

cudaError_t cudaHostRegister(void *pointer, size_t bytes, unsigned flags)
{
    HOLD_RUNTIME;
    (void)flags;
    if (!pointer || !bytes || emu_buffer_at(pointer))
        return emu_error(cudaErrorInvalidValue);
    Registration **link = emu_find_registration(pointer, bytes);
    if (*link)
        return emu_error(cudaErrorHostMemoryAlreadyRegistered);
    *link = emu_zeroed(1, sizeof **link);
    **link = (Registration){.start = pointer, .bytes = bytes};
    return cudaSuccess;
}

cudaError_t cudaHostUnregister(void *pointer)
{
    HOLD_RUNTIME;
    Registration **link = emu_find_registration(pointer, 1), *found = *link;
    if (!found || found->start != pointer)
        return emu_error(cudaErrorHostMemoryNotRegistered);
    *link = found->next;
    free(found);
    return cudaSuccess;
}

cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *pointer)
{
    HOLD_RUNTIME;
    const Buffer *buffer = emu_buffer_at(pointer);
    enum cudaMemoryType type = cudaMemoryTypeUnregistered;
    if (emu_is_registered(pointer))
        type = cudaMemoryTypeHost;
    else if (buffer && !buffer->freed)
        type = buffer->space == PINNED      ? cudaMemoryTypeHost
               : emu_host_may_touch(buffer) ? cudaMemoryTypeManaged
                                            : cudaMemoryTypeDevice;
    *attributes = (struct cudaPointerAttributes){
        .type = type,
        .devicePointer = type == cudaMemoryTypeUnregistered ? NULL : (void *)pointer,
        .hostPointer = type == cudaMemoryTypeDevice ? NULL : (void *)pointer,
    };
    return cudaSuccess;
}

cudaError_t cudaHostGetDevicePointer(void **device, void *host, unsigned flags)
{
    struct cudaPointerAttributes attributes;
    cudaPointerGetAttributes(&attributes, host);
    *device = attributes.devicePointer;
    return emu_error(attributes.hostPointer && *device && !flags ? cudaSuccess
                                                                 : cudaErrorInvalidValue);
}

// ---- Variables ----

// Each of the host's threads asks for a variable anew, and so does each file that declares it.
void *emu_find_variable(const void *original)
{
    HOLD_RUNTIME;
    for (const Buffer *buffer = emu_variables; buffer; buffer = buffer->next_variable)
        if (buffer->original == original)
            return buffer->base;
    return NULL;
}

void *emu_variable(EmuSpace space, const char *name, const void *original, size_t bytes,
                   size_t element_size, const size_t *extents)
{
    HOLD_RUNTIME;
    char *known = emu_find_variable(original);
    if (known)
        return known;
    Buffer *buffer = emu_buffer_new((Space)(VARIABLE + (int)space),
                                    space == EMU_DYNAMIC_SHARED ? MAX_SHARED_PER_BLOCK : bytes);
    if (!buffer)
        emu_out_of_memory();
    snprintf(buffer->name, sizeof buffer->name, "%s", name);
    buffer->element_size = element_size;
    buffer->original = original;
    buffer->extents = extents;
    buffer->row_length = extents[0] && extents[1] && !extents[2] ? extents[1] : 0;
    buffer->read_only = space == EMU_CONSTANT;
    if (space < EMU_SHARED)
        memcpy(buffer->base, original, bytes);
    return buffer->base;
}
