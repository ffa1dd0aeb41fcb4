#include "grid.h"
#include <stdio.h>
#include <string.h>

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_."

static const char *coordinates(uint32_t rank, dim3 size)
{
    uint3 at = index_at(rank, size);
    return size.z > 1   ? emu_text("(%u, %u, %u)", at.x, at.y, at.z)
           : size.y > 1 ? emu_text("(%u, %u)", at.x, at.y)
                        : emu_text("%u", at.x);
}

const char *emu_neighbour_name(uint32_t id)
{
    return emu_text("thread %s", coordinates(id % emu_grid.block_size, emu_grid.config.block));
}

const char *emu_thread_name(uint32_t id)
{
    return emu_text("%s of block %s", emu_neighbour_name(id),
                    coordinates(id / emu_grid.block_size, emu_grid.config.grid));
}

const char *emu_running_name(void)
{
    return emu_thread_name(emu_thread->id);
}

static const char *next_allocation(const char *text)
{
    const char *device = strstr(text, "cudaMalloc"), *host = strstr(text, "cudaHostAlloc");
    return !device || (host && host < device) ? host : device;
}

// How many allocations stand before this one in its line. An allocation that has not been made does
// not count, so it also says how many there are in all.
static unsigned rank_in_line(Site site, unsigned *count)
{
    static bool allocates[1 << SITE_BITS];
    for (size_t granule = 0; granule < emu_arena.bytes >> GRANULE_BITS; granule++)
        if (emu_arena.owners[granule])
            allocates[emu_arena.owners[granule]->made_at] = true;
    unsigned rank = 0;
    *count = 1;
    for (Site other = 1; other < emu_site_count; other++) {
        int order = allocates[other] ? emu_site_compare(site, other) : 0;
        if (order && emu_source(other).line == emu_source(site).line) {
            ++*count;
            rank += order > 0;
        }
    }
    return rank;
}

// The text of the call that made the buffer, or NULL if that cannot be told.
static const char *allocating_call(const Buffer *buffer)
{
    const char *calls[16], *rest = emu_source_line(emu_source(buffer->made_at));
    unsigned written = 0, made = 1;
    while (written < 16 && (rest = next_allocation(rest)))
        calls[written++] = rest++;
    unsigned rank = written > 1 ? rank_in_line(buffer->made_at, &made) : 0;
    return made == written ? calls[rank] : NULL;
}

// An allocation is named for the pointer in its line of source: cudaMalloc(&partial, ...).
const char *emu_buffer_name(Buffer *buffer)
{
    if (buffer->name[0])
        return buffer->name;
    const char *call = allocating_call(buffer), *pointer = call ? strpbrk(call, "&,") : NULL;
    int length = pointer && *pointer == '&' ? (int)strspn(pointer + 1, NAME_CHARACTERS) : 0;
    snprintf(buffer->name, sizeof buffer->name, "%.*s", length ? length : 10,
             length ? pointer + 1 : "allocation");
    return buffer->name;
}

static size_t element_size(const Buffer *buffer, size_t access_bytes)
{
    return buffer->element_size ? buffer->element_size : access_bytes;
}

const char *emu_element_name(Buffer *buffer, const void *address, size_t bytes)
{
    const char *name = emu_buffer_name(buffer);
    ptrdiff_t size = (ptrdiff_t)element_size(buffer, bytes), row = (ptrdiff_t)buffer->row_length;
    ptrdiff_t offset = (const char *)address - buffer->start;
    ptrdiff_t first = (offset - (offset < 0 ? size - 1 : 0)) / size;
    ptrdiff_t more = (ptrdiff_t)bytes / size - 1;
    bool declared = buffer->space >= VARIABLE && buffer->space != DYNAMIC_SHARED;
    if (declared && first == 0 && buffer->size == (size_t)size)
        return name;
    if (more > 0)
        return emu_text("%s[%td..%td]", name, first, first + more);
    if (row && first >= 0 && declared)
        return emu_text("%s[%td][%td]", name, first / row, first % row);
    if (row && first >= 0)
        return emu_text("%s[%td] (row %td, column %td)", name, first, first / row, first % row);
    return emu_text("%s[%td]", name, first);
}

const char *emu_buffer_extent(const Buffer *buffer, size_t access_bytes)
{
    size_t size = element_size(buffer, access_bytes), count = buffer->size / size;
    if (buffer->row_length)
        return emu_text("%zu × %zu elements", count / buffer->row_length, buffer->row_length);
    const char *elements = emu_text("%zu element%s", count, count == 1 ? "" : "s");
    bool sized_in_bytes = !buffer->element_size || buffer->space == DYNAMIC_SHARED;
    return sized_in_bytes
               ? emu_text("%s (%zu byte%s)", elements, buffer->size, buffer->size == 1 ? "" : "s")
               : elements;
}
