// Shuffles, votes and __syncwarp.
#include "events.h"

enum { COLLECTIVE_LANES = 32 };

uint64_t emu_absent_lane_value;

unsigned emu_lane(void)
{
    return DEVICE_THREAD->lane;
}

static Lanes lanes_holding(const Thread *lanes, Lanes group, uint64_t value)
{
    Lanes holders = 0;
    FOR_EACH_LANE (lane, group)
        holders |= (Lanes)(lanes[lane].value == value) << lane;
    return holders;
}

static void apply_collective(const Thread *lanes, Lanes group)
{
    const Thread *first = &lanes[first_lane(group)];
    if (group != first->mask)
        emu_fault(WARP_NOT_WHOLE, first, first->site);
    void *operands[COLLECTIVE_LANES];
    for (unsigned i = 0; i < COLLECTIVE_LANES; i++)
        operands[i] = collective_of(first + i)->operands;
    collective_of(first)->apply(operands);
}

static void complete(Thread *lanes, Lanes group)
{
    const Thread *first = &lanes[first_lane(group)];
    EmuWarpCall call = first->call;
    if (call == EMU_COLLECTIVE)
        apply_collective(lanes, group);
    EMIT(lanes_meet, lanes, group);
    Lanes votes = call == EMU_BALLOT ? lanes_holding(lanes, group, 1) : group;
    FOR_EACH_LANE (lane, group) {
        Thread *thread = &lanes[lane];
        if (call == EMU_SHUFFLE)
            thread->result =
                group >> thread->source & 1 ? lanes[thread->source].value : emu_absent_lane_value;
        else
            thread->result = call == EMU_MATCH ? lanes_holding(lanes, group, thread->value) : votes;
    }
    warp_of(first)->calling &= ~group;
    emu_wake(first->block, first->warp, group);
}

// The lanes that wait in the same call as this thread.
static Lanes companions(const Thread *thread)
{
    const Thread *lanes = lanes_beside(thread);
    Lanes group = 0;
    FOR_EACH_LANE (lane, warp_of(thread)->calling)
        if (lanes[lane].call == thread->call && lanes[lane].mask == thread->mask &&
            (thread->call != EMU_ACTIVE_MASK || lanes[lane].site == thread->site))
            group |= lane_bit(lane);
    return group;
}

static void complete_if_all_came(const Thread *thread)
{
    const Warp *warp = warp_of(thread);
    Lanes wanted = thread->call == EMU_ACTIVE_MASK ? warp->live : thread->mask & warp->live;
    if (!(wanted & ~warp->calling) && companions(thread) == wanted)
        complete(lanes_beside(thread), wanted);
}

static uint64_t meet(EmuWarpCall call, Lanes mask, uint64_t value, unsigned source, Site site)
{
    Thread *thread = emu_thread ? emu_thread : emu_called_on_host(site);
    thread->call = call;
    thread->mask = mask & first_lanes(emu_warp_size);
    thread->value = value;
    thread->source = source & (emu_warp_size - 1);
    if (call != EMU_ACTIVE_MASK && !(mask & lane_bit(thread->lane))) {
        EMIT(fault, OWN_LANE_MISSING, thread, site);
        return value;
    }
    thread->last_warp_call = site;
    emu_arrive(IN_WARP_CALL, site);
    warp_of(thread)->calling |= lane_bit(thread->lane);
    complete_if_all_came(thread);
    return emu_wait();
}

uint64_t emu_warp_call(EmuWarpCall call, uint64_t mask, uint64_t value, unsigned source)
{
    return meet(call, mask, value, source, DEVICE_SITE);
}

void emu_warp_collective(const char *name, void (*apply)(void *const operands[]), void *operands,
                         Site site)
{
    Collective collective = {name, apply, operands};
    Lanes mask = first_lanes(COLLECTIVE_LANES) << (emu_lane() & COLLECTIVE_LANES);
    meet(EMU_COLLECTIVE, mask, (uintptr_t)&collective, 0, site);
}

void emu_warp_forget(Thread *finished)
{
    const Warp *warp = warp_of(finished);
    FOR_EACH_LANE (lane, warp->calling)
        if (warp->calling >> lane & 1)
            complete_if_all_came(lanes_beside(finished) + lane);
}

bool emu_warp_unblock(Block *block)
{
    const Thread *stuck = NULL;
    for (unsigned w = 0; w < emu_grid.warp_count; w++) {
        FOR_EACH_LANE (lane, block->warps[w].calling) {
            const Thread *thread = &block->threads[w * emu_warp_size + lane];
            // Now that no other lane can come, __activemask() has its answer.
            if (!stuck || (thread->call == EMU_ACTIVE_MASK && stuck->call != EMU_ACTIVE_MASK))
                stuck = thread;
        }
    }
    if (stuck)
        complete(lanes_beside(stuck), companions(stuck));
    return stuck;
}
