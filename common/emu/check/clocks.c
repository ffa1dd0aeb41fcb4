#include "checks.h"

// By slot and thread. What an earlier block left is older than the present one, and says nothing.
static Clock *known[MAX_RESIDENT_BLOCKS];

Time emu_last_acquired;

static Clock *clock_of(const Thread *thread)
{
    Clock **block = &known[thread->block->slot];
    if (!*block)
        *block = emu_zeroed(MAX_THREADS_PER_BLOCK, sizeof **block);
    return *block + thread->rank;
}

static void merge(Clock *into, const Clock *from)
{
    for (unsigned rank = 0; rank < emu_grid.block_size; rank++)
        into->of[rank] = MAX(into->of[rank], from->of[rank]);
}

void emu_release_to(Clock *clock)
{
    if (!emu_checks(CHECK_RACES))
        return;
    const Thread *thread = emu_thread;
    unsigned first = thread->rank - thread->lane;
    merge(clock, clock_of(thread));
    for (unsigned lane = 0; lane < emu_warp_size; lane++) {
        Time met = MAX(last_met(thread, lane, FOR_ALL_ACCESSES), last_met(thread, lane, FOR_READS));
        clock->of[first + lane] = MAX(clock->of[first + lane], met);
    }
    clock->of[thread->rank] = emu_tick();
}

void emu_acquire_from(const Clock *clock)
{
    if (!emu_checks(CHECK_RACES))
        return;
    merge(clock_of(emu_thread), clock);
    emu_last_acquired = emu_now;
}

bool emu_has_acquired(unsigned rank, Time time)
{
    const Thread *thread = emu_thread;
    const Clock *lanes = clock_of(thread) - thread->lane;
    if (time < lanes[thread->lane].of[rank])
        return true;
    // One lane may wait for the whole warp, and pass it on with __syncwarp.
    for (unsigned lane = 0; lane < emu_warp_size; lane++)
        if (time < last_met(thread, lane, FOR_ALL_ACCESSES) && time < lanes[lane].of[rank])
            return true;
    return false;
}

void emu_count_as_stored(Buffer *buffer, const char *address, size_t bytes)
{
    if (!emu_checks_on || buffer->lazy || (size_t)(address - buffer->base) > buffer->bytes - bytes)
        return;
    for (Cell *end, *cell = cells_for(buffer, address, bytes, &end); cell < end; cell++) {
        Record copy = cell->store;
        cell->store = make_record(time_of(copy), site_of(copy), WRITE, copy.thread);
    }
}
