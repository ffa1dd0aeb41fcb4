// Finds and makes the records of kernels, arrays and instructions.
#include "profile.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Profile *emu_profiles;

static Instruction *by_site[1 << SITE_BITS];

Profile *emu_profile_of_running_launch(void)
{
    static uint64_t serial;
    static Profile *latest;
    if (emu_profiles && serial == emu_grid.serial)
        return latest;

    const EmuConfig *config = &emu_grid.config;
    Profile **link = &emu_profiles;
    while (*link && !((*link)->kernel_site == emu_grid.kernel_site &&
                      !memcmp(&(*link)->config.grid, &config->grid, sizeof(dim3)) &&
                      !memcmp(&(*link)->config.block, &config->block, sizeof(dim3))))
        link = &(*link)->next;
    if (!*link) {
        *link = emu_zeroed(1, sizeof **link);
        **link = (Profile){.kernel = emu_grid.kernel,
                           .kernel_site = emu_grid.kernel_site,
                           .name = emu_grid.name,
                           .config = *config,
                           .block_size = emu_grid.block_size,
                           .busy_grid = config->grid};
    }
    serial = emu_grid.serial;
    return latest = *link;
}

void emu_add_launch(Profile *profile, cudaStream_t stream)
{
    profile->launches++;
    unsigned i = 0;
    while (i < profile->stream_count && profile->streams[i] != stream)
        i++;
    if (i == profile->stream_count && i < MOST_STREAMS)
        profile->streams[profile->stream_count++] = stream;
}

void emu_forget_profiles(void)
{
    for (Profile *profile; (profile = emu_profiles); free(profile)) {
        for (Instruction *each; (each = profile->instructions); free(each)) {
            profile->instructions = each->next;
            by_site[each->site] = NULL;
        }
        for (Array *each; (each = profile->arrays); free(each))
            profile->arrays = each->next;
        free(profile->usage);
        emu_profiles = profile->next;
    }
}

static Array *array_for(Profile *profile, Buffer *buffer)
{
    Array **link = &profile->arrays;
    while (*link && (*link)->buffer != buffer)
        link = &(*link)->next;
    if (!*link) {
        *link = emu_zeroed(1, sizeof **link);
        **link = (Array){.buffer = buffer,
                         .start = (uintptr_t)buffer->start,
                         .bytes = buffer->size,
                         .row_bytes = buffer->row_length * buffer->element_size,
                         .element_bytes = buffer->element_size,
                         .shared = buffer->space >= SHARED,
                         .dynamic = buffer->space == DYNAMIC_SHARED,
                         .on_host = buffer->space == PINNED,
                         .number = profile->array_count++};
        snprintf((*link)->name, sizeof(*link)->name, "%s", emu_buffer_name(buffer));
    }
    return *link;
}

Instruction *emu_find_instruction(const Profile *profile, Site site, Operation operation,
                                  const Buffer *buffer)
{
    Instruction *each = by_site[site];
    while (each && !(each->profile == profile && each->operation == operation &&
                     (!buffer || each->array->buffer == buffer)))
        each = each->same_site;
    return each;
}

Instruction *emu_add_instruction(Profile *profile, Instruction **place, Site site,
                                 Operation operation, Buffer *buffer)
{
    Instruction *made = emu_zeroed(1, sizeof *made);
    *made = (Instruction){.site = site,
                          .operation = operation,
                          .array = buffer ? array_for(profile, buffer) : NULL,
                          .profile = profile,
                          .next = *place,
                          .same_site = by_site[site]};
    *place = by_site[site] = made;
    unsigned position = 0;
    for (Instruction *each = profile->instructions; each; each = each->next)
        each->position = position++;
    return made;
}

bool emu_same_line(const Instruction *a, const Instruction *b)
{
    Source first = emu_source(a->site), second = emu_source(b->site);
    return first.line == second.line &&
           !strcmp(first.path ? first.path : "", second.path ? second.path : "");
}

void emu_add_traffic(EmuTraffic *sum, const EmuTraffic *more, double times)
{
    sum->requests += times * more->requests;
    sum->lanes += times * more->lanes;
    sum->bytes += times * more->bytes;
    sum->wide_bytes += times * more->wide_bytes;
    sum->distinct_bytes += times * more->distinct_bytes;
    sum->sectors += times * more->sectors;
    sum->packed_sectors += times * more->packed_sectors;
    sum->wavefronts += times * more->wavefronts;
    sum->conflicts += times * more->conflicts;
}

EmuTraffic emu_traffic_of(const Profile *profile, Operation operation)
{
    EmuTraffic sum = {0};
    for (const Instruction *each = profile->instructions; each; each = each->next)
        if (each->operation == operation)
            emu_add_traffic(&sum, &each->traffic, 1);
    return sum;
}
