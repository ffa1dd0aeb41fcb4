// cuda::barrier, and with it a block's cuda::pipeline.
#include "parts.h"
#include <stdlib.h>

typedef struct Barrier {
    const void *address;
    uint64_t block;             // its serial number
    unsigned expected, missing; // arrivals: in each phase, and still to come in this one
    uint64_t phase;
    Lanes waiting[MAX_WARPS_PER_BLOCK];
    Clock arrived, released; // in this phase; and in those that are over

    AsyncCopy *copies; // that nobody has waited for: the first `finished` in phases that are over
    size_t count, finished, room;
    struct Barrier *next;
} Barrier;

static Barrier *barriers[MAX_RESIDENT_BLOCKS];

// It first frees what an earlier block left in the slot.
static Barrier *find(const void *address)
{
    Barrier *barrier, **first = &barriers[emu_thread->block->slot];
    for (; (barrier = *first) && barrier->block != emu_thread->block->serial; free(barrier)) {
        *first = barrier->next;
        free(barrier->copies);
    }
    while (barrier && barrier->address != address)
        barrier = barrier->next;
    return barrier;
}

// Every use counts as a read, so that one that races with init() is found.
static Barrier *use(const void *address, Site site)
{
    emu_touch(address, sizeof(uint64_t), READ, site);
    Barrier *barrier = find(address);
    if (!barrier)
        emu_fail(CHECK_BARRIERS, cudaErrorLaunchFailure, site,
                 "Have one thread call init() on it, and then __syncthreads().",
                 "%s uses a cuda::barrier that has not been initialised", emu_running_name());
    return barrier;
}

void emu_barrier_init(void *address, unsigned expected, uint32_t site)
{
    emu_touch(address, sizeof(uint64_t), WRITE, site);
    Barrier *barrier = find(address), **first = &barriers[emu_thread->block->slot];
    if (!barrier) {
        barrier = emu_zeroed(1, sizeof *barrier);
        barrier->address = address;
        barrier->block = emu_thread->block->serial;
        barrier->next = *first;
        *first = barrier;
    }
    barrier->expected = barrier->missing = expected;
    barrier->phase = 0;
}

static void end_phase(Barrier *barrier)
{
    barrier->phase++;
    barrier->missing = barrier->expected;
    barrier->released = barrier->arrived;
    barrier->finished = barrier->count;
    for (unsigned warp = 0; warp < emu_grid.warp_count; warp++)
        emu_wake(emu_thread->block, warp, barrier->waiting[warp]);
    memset(barrier->waiting, 0, sizeof barrier->waiting);
}

uint64_t emu_barrier_arrive(void *address, unsigned count, bool drop, uint32_t site)
{
    Barrier *barrier = use(address, site);
    uint64_t phase = barrier->phase;
    if (count > barrier->missing)
        emu_fail(CHECK_BARRIERS, cudaErrorLaunchFailure, site,
                 "Give init() the number of arrivals in each phase.",
                 "%s makes %u arrivals at a cuda::barrier that expects only %u more",
                 emu_running_name(), count, barrier->missing);
    emu_release_to(&barrier->arrived);
    barrier->expected -= drop;
    if ((barrier->missing -= count) == 0)
        end_phase(barrier);
    return phase;
}

void emu_barrier_bind_copies(void *address, uint32_t site)
{
    Barrier *barrier = use(address, site);
    for (AsyncCopy copy; emu_async_take(&copy); barrier->copies[barrier->count++] = copy)
        MAKE_ROOM(barrier->copies, barrier->count, barrier->room);
    emu_release_to(&barrier->arrived); // the thread itself need not arrive
}

uint64_t emu_barrier_phase(const void *address, uint32_t site)
{
    return use(address, site)->phase;
}

static void land_copies(Barrier *barrier)
{
    for (const AsyncCopy *copy = barrier->copies; copy < barrier->copies + barrier->finished;
         copy++) {
        Buffer *buffer = emu_buffer_at(copy->to);
        emu_enter(buffer);
        emu_count_as_stored(buffer, copy->to, copy->bytes);
    }
    barrier->count -= barrier->finished;
    memmove(barrier->copies, barrier->copies + barrier->finished,
            barrier->count * sizeof(AsyncCopy));
    barrier->finished = 0;
}

void emu_barrier_wait(const void *address, uint64_t phase, uint32_t site)
{
    Barrier *barrier = use(address, site);
    while (barrier->phase <= phase) {
        barrier->waiting[emu_thread->warp] |= lane_bit(emu_thread->lane);
        emu_arrive(AT_SPLIT_BARRIER, site);
        emu_wait();
    }
    if (barrier->finished)
        land_copies(barrier);
    emu_acquire_from(&barrier->released);
}
