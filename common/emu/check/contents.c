#include "checks.h"
#include <string.h>

static bool is_marked(const uint8_t *bits, size_t i)
{
    return bits[i / 8] >> i % 8 & 1;
}

void emu_mark_unwritten(Buffer *buffer, uint32_t filling)
{
    size_t bytes = buffer->size;
    Shadow *shadow = buffer->shadow;
    if (shadow->written)
        memset(shadow->written, 0, bytes / 8 + 1);
    else
        shadow->written = emu_zeroed(buffer->bytes / 8 + 1, 1);
    for (size_t i = 0; i < (bytes + 3) / 4; i++)
        ((uint32_t *)buffer->base)[i] = filling;
    shadow->filling = filling;
}

void emu_mark_written(Buffer *buffer, size_t offset, size_t bytes)
{
    uint8_t *bits = buffer->shadow->written;
    for (size_t end = offset + bytes; bits && offset < end;) {
        size_t count = MIN(end - offset, 8 - offset % 8);
        bits[offset / 8] |= (uint8_t)(((1u << count) - 1) << offset % 8);
        offset += count;
        size_t whole = (end - offset) / 8;
        if (whole > 8) {
            memset(bits + offset / 8, 0xff, whole);
            offset += whole * 8;
        }
    }
}

// The C library can write unseen, as frexp does; so a byte must also still hold the filling.
bool emu_is_unwritten(const Buffer *buffer, size_t offset, size_t bytes)
{
    const uint8_t *bits = buffer->shadow->written;
    for (size_t i = offset; bits && i < offset + bytes; i++)
        if (is_marked(bits, i) ||
            buffer->base[i] != ((const char *)&buffer->shadow->filling)[i % 4])
            return false;
    return bits;
}

void emu_copy_written(const void *to, const void *from, size_t bytes)
{
    Buffer *target = emu_buffer_at(to);
    const Buffer *source = emu_buffer_at(from);
    if (!target || !target->shadow->written)
        return;
    size_t offset = (size_t)((const char *)to - target->base);
    emu_mark_written(target, offset, bytes);
    const uint8_t *bits = source ? source->shadow->written : NULL;
    size_t start = source ? (size_t)((const char *)from - source->base) : 0;
    for (size_t i = 0; bits && i < bytes; i++) {
        if (bits[(start + i) / 8] == 0xff)
            i += 7 - (start + i) % 8;
        else if (!is_marked(bits, start + i))
            target->shadow->written[(offset + i) / 8] &= (uint8_t) ~(1u << (offset + i) % 8);
    }
}
