// Shared memory. An array has the same address in every block, so its bytes are swapped whenever
// another block comes to use it.
#include "events.h"
#include <string.h>

bool emu_accesses_unseen;

// Returns whether this is the block's first use of the array.
static bool swap_in(Buffer *buffer, const Block *block)
{
    if (buffer->space == DYNAMIC_SHARED)
        buffer->size = MIN(emu_grid.config.shared_bytes, buffer->bytes);
    Shadow *old = buffer->shadow;
    const Block *old_block = emu_grid.slots[old - buffer->shadows];
    if (old_block && old_block->serial == old->owner) {
        if (!old->saved)
            old->saved = emu_zeroed(buffer->bytes, 1);
        memcpy(old->saved, buffer->base, buffer->size);
    }

    Shadow *shadow = buffer->shadow = &buffer->shadows[block->slot];
    bool first = shadow->owner != block->serial;
    if (!first)
        memcpy(buffer->base, shadow->saved, buffer->size);
    shadow->owner = block->serial;
    return first;
}

void emu_enter_shared(Buffer *buffer)
{
    if (buffer->last_launch != emu_grid.serial && buffer->space == SHARED)
        emu_grid.static_shared_bytes += buffer->bytes;
    buffer->last_launch = emu_grid.serial;
    if (swap_in(buffer, emu_thread->block))
        EMIT(buffer_resets, buffer);
}

void emu_enter_all_shared(const Block *block)
{
    for (Buffer *buffer = emu_variables; buffer; buffer = buffer->next_variable)
        if (buffer->space >= SHARED && buffer->shadow->owner != block->serial)
            swap_in(buffer, block);
}
