// The record of what has run.
#include "api.h"

static EmuTally tally;
static EmuLaunch *launches;
static size_t launch_count;

void emu_tally_request(dim3 grid)
{
    tally.launches++;
    tally.tallest_grid = MAX(tally.tallest_grid, MAX(grid.y, grid.z));
}

static void note_launch(EmuLaunch launch)
{
    for (EmuLaunch *old = launches; old < launches + launch_count; old++)
        if (old->kernel == launch.kernel && old->threads == launch.threads &&
            old->dynamic_shared == launch.dynamic_shared)
            return;
    launches = emu_resized(launches, launch_count + 1, sizeof launch);
    launches[launch_count++] = launch;
}

void emu_tally_run(void)
{
    const Grid *grid = &emu_grid;
    tally.threads += grid->blocks_started * grid->block_size;
    tally.steps += steps_of(grid);
    tally.touched_memory |= grid->idle_blocks != grid->blocks_started;
    tally.skipped_blocks |= grid->blocks_started != grid->next_block;
    if (grid->kernel)
        note_launch((EmuLaunch){grid->kernel,
                                grid->config.site ? grid->config.site : grid->kernel_site,
                                grid->block_size, grid->config.shared_bytes, grid->opted_in});
}

EmuTally emu_take_tally(void)
{
    EmuTally taken = tally;
    taken.refusal = emu_take_refusal();
    tally = (EmuTally){0};
    return taken;
}

const EmuLaunch *emu_launches(size_t *count)
{
    *count = launch_count;
    return launches;
}

static uint64_t mix(uint64_t hash, uint64_t more)
{
    hash = (hash ^ more) * 0x9e3779b97f4a7c15u;
    return hash ^ hash >> 32;
}

static void hash_access(Buffer *buffer, const char *address, size_t bytes, AccessKind kind,
                        Site site)
{
    (void)site;
    uint64_t who = tally.launches << 32 | emu_thread->id;
    uint64_t how = bytes << 8 | kind << 4 | buffer->space;
    tally.address_hash += mix(mix(mix(1, who), how), (uint64_t)(address - buffer->start));
}

void emu_hash_addresses(bool hash)
{
    static Listener hasher = {.access = hash_access};
    (hash ? emu_listen : emu_unlisten)(&hasher);
}
