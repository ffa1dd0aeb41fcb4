#include "checks.h"
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

// ---- Outside any array ----

#define LARGEST_OFFSET ((uintptr_t)1 << 38) // of an element of any array

// The latest allocation that gave a null pointer, until the same call gives another.
static struct {
    Site site;
    size_t bytes;
} null_allocation;

void emu_note_allocation(const void *pointer, size_t bytes, Site site)
{
    if (!pointer || site == null_allocation.site) {
        null_allocation.site = pointer ? 0 : site;
        null_allocation.bytes = bytes;
    }
}

static bool is_mapped(const void *address)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    unsigned char resident;
    return mincore((char *)address - (uintptr_t)address % page, 1, &resident) == 0;
}

__attribute__((noreturn)) static void report_elsewhere(const void *address, AccessKind kind,
                                                       Site site)
{
    const char *did = emu_text("%s %s", emu_running_name(), verb_for(kind));
    if (null_allocation.site && (uintptr_t)address < LARGEST_OFFSET && !is_mapped(address))
        emu_fail(
            CHECK_POINTERS, cudaErrorIllegalAddress, site,
            null_allocation.bytes
                ? "Check what cudaMalloc returns, and ask for less."
                : "A byte count of 32 bits wraps round at 4 GB: work it out in size_t.",
            "%s through a null pointer: the allocation at %s asked for %zu bytes, and gave none",
            did, emu_site_text(null_allocation.site), null_allocation.bytes);
    if ((uintptr_t)address < 1 << 20)
        emu_fail(CHECK_POINTERS, cudaErrorIllegalAddress, site,
                 "Allocate it with cudaMalloc before the launch.", "%s through a null pointer",
                 did);
    if (!emu_in_arena(address) && is_mapped(address))
        emu_fail(CHECK_POINTERS, cudaErrorIllegalAddress, site,
                 "A kernel cannot use a host pointer: cudaMalloc an array, and cudaMemcpy into it.",
                 "%s host memory", did);
    emu_fail(CHECK_BOUNDS, cudaErrorIllegalAddress, site,
             "The index is far out of bounds: look for an unsigned number that went below zero.",
             "%s an address that is outside every array", did);
}

static const char *advice_for_overrun(const Buffer *buffer, const char *address, size_t bytes,
                                      AccessKind kind)
{
    if (address < buffer->start)
        return "The index is negative: test it before you use it.";
    if (buffer->space == DYNAMIC_SHARED)
        return "The launch's third argument gives this array its size, in bytes.";
    if (buffer->space == SHARED)
        return "Size the shared array for the block that uses it, and index it by threadIdx.";
    if (buffer->element_size && bytes > buffer->element_size)
        return "A vector access needs all its elements in bounds: do the last few one at a time.";
    if (!buffer->element_size)
        return "Test the index first, and check that cudaMalloc was given bytes, not elements.";
    if (emu_thread && emu_thread->id >= 1 << 24)
        return "Test the index, and work it out in size_t: a float has only 24 bits, an int 31.";
    return is_read(kind) ? "There may be more threads than work: test the index before you load."
                         : "There may be more threads than work: test the index before you store.";
}

void emu_check_stray(Buffer *buffer, const char *address, size_t bytes, AccessKind kind, Site site)
{
    if (!buffer)
        report_elsewhere(address, kind, site);
    bool harmless =
        (size_t)(address - buffer->base + SLACK_BYTES) + bytes <= buffer->bytes + 2 * SLACK_BYTES;
    if (!emu_checks(CHECK_BOUNDS) && harmless && (!buffer->freed || buffer->size))
        return;
    const char *element = emu_element_name(buffer, address, bytes);
    if (buffer->freed)
        emu_fail(CHECK_POINTERS, cudaErrorIllegalAddress, site,
                 "Free it after the last launch that uses it.", "%s %s %s, but %s was freed at %s",
                 emu_running_name(), verb_for(kind), element, buffer->name,
                 emu_site_text(buffer->freed_at));
    emu_fail(CHECK_BOUNDS, cudaErrorIllegalAddress, site,
             advice_for_overrun(buffer, address, bytes, kind), "%s %s %s, but %s has %s",
             emu_running_name(), verb_for(kind), element, buffer->name,
             emu_buffer_extent(buffer, bytes));
}

void emu_misaligned(const void *address, size_t alignment, Site site)
{
    Buffer *buffer = emu_buffer_at(address);
    if (!emu_thread || !buffer)
        return;
    emu_fail(CHECK_BOUNDS, cudaErrorMisalignedAddress, site,
             "A vector must start at a multiple of its own size: a row or a chunk may not.",
             "%s made a misaligned access: %zu bytes at %s, which is %zu past a multiple of %zu",
             emu_running_name(), alignment, emu_element_name(buffer, address, 1),
             (size_t)((uintptr_t)address % alignment), alignment);
}

// ---- The host ----

void emu_check_host_access(Buffer *buffer, const char *address, size_t bytes, AccessKind kind,
                           Site site)
{
    if (emu_host_may_touch(buffer)) {
        bool starts_swap = buffer->host_atomics && is_read(kind); // as a compare-and-swap loop does
        if (emu_overlapping && !starts_swap && emu_holds(buffer, address, bytes))
            emu_check_overlap(buffer, address, bytes, kind,
                              is_read(kind) ? "the host read" : "the host wrote", site);
        return;
    }
    if (!emu_checks(CHECK_POINTERS) && buffer->space == GLOBAL)
        raise(SIGSEGV);
    if (!emu_has_found())
        emu_find(CHECK_POINTERS, site,
                 "The host cannot follow a device pointer: use cudaMemcpy, or do it in a kernel.",
                 "the host %s %s, which is in device memory", verb_for(kind),
                 emu_element_name(buffer, address, bytes));
}

// ---- Inside an array ----

// A thread of the block that returned before a barrier, and had stored nothing; or NULL.
static const Thread *idle_leaver(const Block *block)
{
    const Thread *leaver = block->last_leaver[BY_OUTERMOST_RETURN];
    leaver = leaver ? leaver : block->last_leaver[BY_RETURN];
    bool after_barrier = order_of(block)->barrier_time > order_of(block)->start_time;
    return leaver && !leaver->last_store && after_barrier ? leaver : NULL;
}

static void warn_unwritten(Buffer *buffer, const char *address, size_t bytes, AccessKind kind,
                           Site site)
{
    const Thread *leaver = buffer->space >= SHARED ? idle_leaver(emu_thread->block) : NULL;
    const char *advice =
        leaver ? "Threads outside the output still have slots to fill: test before you store, in "
                 "place of returning."
        : buffer->space >= SHARED
            ? "Shared memory starts as rubbish, and rubbish times 0 may be NaN: write every slot "
              "first."
            : "cudaMalloc does not clear memory: fill it first, with cudaMemset or a kernel.";
    emu_warn(EMU_UNWRITTEN, buffer, site, advice,
             emu_text("%s %s %s, which nothing has written%s", emu_running_name(), verb_for(kind),
                      emu_element_name(buffer, address, bytes),
                      leaver ? emu_text(": some threads of the block have returned, at %s",
                                        emu_site_text(leaver->site))
                             : ""));
}

__attribute__((noinline)) static void check_in_full(Buffer *buffer, const char *address,
                                                    size_t bytes, AccessKind kind, Site site)
{
    if (!emu_holds(buffer, address, bytes))
        return; // a harmless overrun, with the check of bounds off
    if (buffer->read_only && !is_read(kind))
        emu_find(CHECK_POINTERS, site,
                 "Leave it as it is: keep what you compute in a variable or in the output.",
                 "%s %s %s, but %s is %s", emu_running_name(), verb_for(kind),
                 emu_element_name(buffer, address, bytes), emu_buffer_name(buffer),
                 buffer->space == CONSTANT ? "__constant__" : "an input");
    if (!buffer->read_only && !buffer->lazy)
        emu_check_races(buffer, address, bytes, kind, site);

    size_t offset = (size_t)(address - buffer->base);
    bool only_writes = is_store(kind) || kind == ATOMIC_EXCHANGE;
    if (!only_writes && !emu_has_warned(EMU_UNWRITTEN, site) &&
        emu_is_unwritten(buffer, offset, bytes))
        warn_unwritten(buffer, address, bytes, kind, site);
    if (!is_read(kind))
        emu_mark_written(buffer, offset, bytes);
}

// Most accesses are plain, and lie within one byte of the record of what has been written.
void emu_check_access(Buffer *buffer, const char *address, size_t bytes, AccessKind kind, Site site)
{
    uint8_t *written = buffer->shadow->written;
    size_t offset = (size_t)(address - buffer->base);
    bool easy = emu_holds(buffer, address, bytes) &&
                (kind == READ ? !written || written[offset / 8] >> offset % 8 & 1
                              : kind == WRITE && !buffer->read_only && offset % 8 + bytes <= 8);
    if (!easy) {
        check_in_full(buffer, address, bytes, kind, site);
        return;
    }
    if (written && kind == WRITE)
        written[offset / 8] |= (uint8_t)(((1u << bytes) - 1) << offset % 8);
    if (!buffer->read_only && !buffer->lazy)
        emu_check_races(buffer, address, bytes, kind, site);
}
