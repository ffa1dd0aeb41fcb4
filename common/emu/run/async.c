// Asynchronous copies to shared memory. The bytes move at once, but listeners hear that a copy has
// landed only when its thread waits for it.
#include "events.h"
#include <string.h>

// Each thread's copies in flight, oldest first. The thread itself has their count.
static struct Copies {
    AsyncCopy *items;
    unsigned room;
} copies[MAX_RESIDENT_BLOCKS][MAX_THREADS_PER_BLOCK];

void emu_async_copy(void *to, const void *from, size_t bytes, size_t zeros, Site site)
{
    Thread *thread = emu_thread ? emu_thread : emu_called_on_host(site);
    if (zeros < bytes)
        emu_access(from, bytes - zeros, READ, site);
    emu_access(to, bytes, ASYNC_WRITE, site);
    if (zeros < bytes)
        memmove(to, from, bytes - zeros);
    memset((char *)to + bytes - zeros, 0, zeros);

    struct Copies *own = &copies[thread->block->slot][thread->rank];
    MAKE_ROOM(own->items, thread->copies_in_flight, own->room);
    own->items[thread->copies_in_flight++] =
        (AsyncCopy){to, (unsigned)bytes, thread->copy_groups, site};
}

bool emu_async_take(AsyncCopy *copy)
{
    Thread *thread = emu_thread;
    const AsyncCopy *items = copies[thread->block->slot][thread->rank].items;
    if (!thread->copies_in_flight ||
        items[thread->copies_in_flight - 1].group != thread->copy_groups)
        return false;
    *copy = items[--thread->copies_in_flight];
    return true;
}

void emu_async_commit(void)
{
    DEVICE_THREAD->copy_groups++;
}

void emu_async_wait(unsigned groups_left)
{
    Thread *thread = DEVICE_THREAD;
    AsyncCopy *items = copies[thread->block->slot][thread->rank].items;
    unsigned left = 0;
    for (const AsyncCopy *copy = items; copy < items + thread->copies_in_flight; copy++) {
        Buffer *buffer = emu_buffer_at(copy->to);
        if (thread->copy_groups - copy->group <= groups_left) {
            items[left++] = *copy;
        } else if (buffer) {
            emu_enter(buffer);
            EMIT(copy_lands, buffer, copy->to, copy->bytes, copy->site);
        }
    }
    thread->copies_in_flight = left;
}
