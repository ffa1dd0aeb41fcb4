#include "events.h"
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>

#define GRANULE ((size_t)1 << GRANULE_BITS)
#define FLAGS (MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE)

Arena emu_arena;
Buffer *emu_variables;
static char *arena_memory;

// Addresses only: memory that cannot be written costs nothing.
static void reserve_arena(void)
{
    size_t bytes = (size_t)256 << 30;
    struct rlimit limit;
    while (getrlimit(RLIMIT_AS, &limit) == 0 && bytes > limit.rlim_cur / 3)
        bytes /= 2;
    while ((arena_memory = mmap(NULL, bytes, PROT_READ, FLAGS, -1, 0)) == MAP_FAILED)
        if ((bytes /= 2) < GRANULE)
            emu_out_of_memory();
    emu_arena =
        (Arena){(uintptr_t)arena_memory, bytes, emu_zeroed(bytes / GRANULE, sizeof(void *))};
}

// Goes round the arena, so that a freed buffer is remembered for as long as can be.
static size_t find_room(size_t granules)
{
    static size_t next;
    size_t total = emu_arena.bytes / GRANULE, run = 0;
    for (size_t tried = 0; tried < 2 * total; tried++) {
        if (next == total)
            next = run = 0;
        const Buffer *owner = emu_arena.owners[next++];
        run = !owner || owner->freed ? run + 1 : 0;
        if (run == granules)
            return next - granules;
    }
    return SIZE_MAX;
}

static size_t mapped_bytes(size_t bytes)
{
    return (bytes + SLACK_BYTES - 1) / SLACK_BYTES * SLACK_BYTES + 2 * SLACK_BYTES;
}

static void take_granules(Buffer *buffer, size_t first)
{
    for (size_t i = first; i < first + buffer->granules; i++) {
        Buffer *old = emu_arena.owners[i];
        if (old && --old->granules == 0)
            free(old);
        emu_arena.owners[i] = buffer;
    }
}

Buffer *emu_buffer_new(Space space, size_t bytes)
{
    if (!arena_memory)
        reserve_arena();
    // A gap as large as the buffer on either side, so that a stray index seldom finds another.
    size_t gap = bytes / GRANULE + 2, granules = 3 * gap, first = find_room(granules);
    if (first == SIZE_MAX)
        return NULL;
    char *base = arena_memory + (first + gap) * GRANULE;
    if (mprotect(base - SLACK_BYTES, mapped_bytes(bytes), PROT_READ | PROT_WRITE) != 0)
        return NULL;

    Buffer *buffer = emu_zeroed(1, sizeof *buffer);
    *buffer = (Buffer){.space = space,
                       .base = base,
                       .bytes = bytes,
                       .start = base,
                       .size = bytes,
                       .lazy = emu_device.lazy_memory && space < SHARED,
                       .granules = granules};
    buffer->shadows = emu_zeroed(space >= SHARED ? MAX_RESIDENT_BLOCKS : 1, sizeof(Shadow));
    buffer->shadow = buffer->shadows;
    take_granules(buffer, first);
    if (space >= VARIABLE) {
        buffer->next_variable = emu_variables;
        emu_variables = buffer;
    }
    if (space < SHARED)
        EMIT(buffer_resets, buffer);
    else if (emu_accesses_unseen && emu_thread)
        emu_enter_all_shared(emu_thread->block);
    return buffer;
}

void emu_buffer_free(Buffer *buffer, bool lingers)
{
    buffer->freed = true;
    free(buffer->shadow->written);
    free(buffer->shadow->cells);
    free(buffer->shadows);
    buffer->shadow = buffer->shadows = NULL;

    if (lingers && buffer->bytes <= GRANULE)
        return;
    buffer->size = 0;
    if (mmap(buffer->base - SLACK_BYTES, mapped_bytes(buffer->bytes), PROT_READ, FLAGS | MAP_FIXED,
             -1, 0) == MAP_FAILED)
        emu_out_of_memory();
}

Registration **emu_find_registration(const void *start, size_t bytes)
{
    static Registration *registrations;
    const char *first = start;
    Registration **link = &registrations;
    while (*link && (first >= (*link)->start + (*link)->bytes || first + bytes <= (*link)->start))
        link = &(*link)->next;
    return link;
}
