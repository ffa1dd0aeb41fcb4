#include "checks.h"
#include <stdlib.h>

void emu_narrow_cells(const Buffer *buffer, unsigned bits)
{
    Shadow *shadow = buffer->shadow;
    size_t count = (buffer->bytes >> bits) + 1;
    Cell *cells = emu_zeroed(count, sizeof *cells);
    for (size_t i = 0; shadow->cells && i < count; i++) {
        const Cell *old = &shadow->cells[i >> (shadow->cell_bits - bits)];
        if (time_of(old->store) || time_of(old->latest)) // untouched pages then cost nothing
            cells[i] = *old;
    }
    free(shadow->cells);
    shadow->cells = cells;
    shadow->cell_bits = bits;
}

// The earlier access that this one conflicts with and is not ordered after, or NULL.
static const Record *overlapping_in(const Cell *cell, AccessKind kind)
{
    const Record *records[] = {&cell->store, &cell->latest, &cell->farthest};
    for (int i = 0; i < 3; i++) {
        AccessKind earlier = kind_of(*records[i]);
        bool harmless = (is_read(earlier) && is_read(kind)) ||
                        (is_atomic(earlier) && (is_atomic(kind) || kind == VOLATILE_READ));
        if (!harmless && emu_may_overlap(time_of(*records[i])))
            return records[i];
    }
    return NULL;
}

void emu_check_overlap(Buffer *buffer, const char *address, size_t bytes, AccessKind kind,
                       const char *action, Site site)
{
    if (!buffer->shadow->cells || emu_has_found())
        return;
    for (Cell *end, *cell = cells_for(buffer, address, bytes, &end); cell < end; cell++) {
        const Record *earlier = overlapping_in(cell, kind);
        if (!earlier)
            continue;
        const Shadow *shadow = buffer->shadow;
        const char *place = buffer->base + ((size_t)(cell - shadow->cells) << shadow->cell_bits);
        size_t element = buffer->element_size ? buffer->element_size : 1ul << shadow->cell_bits;
        emu_drop_warnings(buffer);
        emu_find(CHECK_STREAMS, site,
                 "A launch or an Async call returns at once: wait for its stream or an event.",
                 "a race between streams: %s %s, which unfinished work %s at %s",
                 action ? action : emu_text("%s %s", emu_running_name(), verb_for(kind)),
                 emu_element_name(buffer, place, element), verb_for(kind_of(*earlier)),
                 emu_site_text(site_of(*earlier)));
        return;
    }
}

void emu_check_copy(const void *address, size_t bytes, AccessKind kind, bool waits, Site site)
{
    Buffer *buffer = emu_buffer_at(address);
    if (!buffer || buffer->read_only || buffer->lazy || !emu_checks(CHECK_STREAMS))
        return;
    if (emu_overlapping)
        emu_check_overlap(buffer, address, bytes, kind,
                          is_read(kind) ? "this call reads" : "this call writes", site);
    if (waits)
        return;
    Record record = make_record(emu_now, site, kind, UINT32_MAX);
    for (Cell *end, *cell = cells_for(buffer, address, bytes, &end); cell < end; cell++) {
        if (is_read(kind))
            *cell = (Cell){cell->store, record, cell->latest};
        else
            *cell = (Cell){.store = record};
    }
}
