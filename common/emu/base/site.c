#include "site.h"
#include <emu/calls.h>
#include <unwind.h>

enum { MOST_SITES = 1 << SITE_BITS, TABLE_BITS = SITE_BITS + 1 };

SiteAddresses emu_sites[MOST_SITES];
Site emu_site_count = 1;
uint16_t emu_site_table[1 << TABLE_BITS];

Site emu_site(const void *address, const void *caller)
{
    for (uintptr_t slot = site_hash(address, caller);; slot++) {
        uint16_t *entry = &emu_site_table[slot % (1 << TABLE_BITS)];
        if (emu_sites[*entry].address == address && emu_sites[*entry].caller == caller)
            return *entry;
        if (*entry)
            continue;
        HOLD_RUNTIME;
        if (*entry) // another of the host's threads has just taken it
            return emu_site(address, caller);
        if (emu_site_count == MOST_SITES)
            return 0;
        emu_sites[emu_site_count] = (SiteAddresses){address, caller};
        return *entry = (uint16_t)emu_site_count++;
    }
}

uint32_t emu_here(void)
{
    return CALL_SITE;
}

// By address, which is the order of the source in code that is not optimised.
static int compare_in_function(const void *a, const void *b)
{
    if (!a || !b || a == b ||
        _Unwind_FindEnclosingFunction((void *)a) != _Unwind_FindEnclosingFunction((void *)b))
        return 0;
    return (uintptr_t)a > (uintptr_t)b ? 1 : -1;
}

bool emu_site_follows(Site later, Site earlier)
{
    return compare_in_function(emu_sites[later].address, emu_sites[earlier].address) > 0;
}

int emu_site_compare(Site a, Site b)
{
    int order = 0;
    for (int i = 0; i < 4 && !order; i++)
        order = compare_in_function(i & 1 ? emu_sites[a].caller : emu_sites[a].address,
                                    i & 2 ? emu_sites[b].caller : emu_sites[b].address);
    return order;
}
