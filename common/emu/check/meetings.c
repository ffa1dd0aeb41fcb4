// The ways in which threads can fail to meet at a barrier, and in which a mask can be wrong.
#include "checks.h"
#include <inttypes.h>

static const char *const EVERY_THREAD =
    "Every thread of the block must reach the same barrier: move it out of the branch or loop.";

static const char *const CALL_NAMES[] = {[EMU_SYNC_WARP] = "__syncwarp",
                                         [EMU_SHUFFLE] = "shuffle",
                                         [EMU_BALLOT] = "vote",
                                         [EMU_MATCH] = "match",
                                         [EMU_COLLECTIVE] = "warp-wide instruction"};

static const Thread *first_at_barrier[MAX_RESIDENT_BLOCKS];

// A thread may return before a barrier, and a GPU then stops counting it. But one that reaches the
// kernel's last brace, or a `return` further down than the barrier, has gone round it.
static bool skipped(const Thread *finished, const Thread *waiting)
{
    return finished->leaving == AT_LAST_BRACE || (finished->leaving == BY_OUTERMOST_RETURN &&
                                                  emu_site_follows(finished->site, waiting->site));
}

// ---- Barriers ----

void emu_check_arrival(const Thread *thread)
{
    const Block *block = thread->block;
    if (block->at_barrier + block->at_grid_barrier == 1)
        first_at_barrier[block->slot] = thread;
    const Thread *first = first_at_barrier[block->slot];
    if (first->site != thread->site)
        emu_find(CHECK_BARRIERS, first->site, EVERY_THREAD,
                 "%s waits at this barrier, but %s at another, at %s", emu_thread_name(first->id),
                 emu_neighbour_name(thread->id), emu_site_text(thread->site));
}

void emu_check_barrier(const Block *block)
{
    const Thread *waiting = first_at_barrier[block->slot];
    for (Leaving how = AT_LAST_BRACE; how <= BY_OUTERMOST_RETURN; how++) {
        const Thread *leaver = block->last_leaver[how];
        if (leaver && skipped(leaver, waiting))
            emu_find(CHECK_BARRIERS, waiting->site, EVERY_THREAD,
                     "%s waits at this barrier, but %s went past it without stopping",
                     emu_thread_name(waiting->id), emu_neighbour_name(leaver->id));
    }
}

// ---- Masks ----

static bool exists(const Thread *thread, unsigned lane)
{
    return thread->rank - thread->lane + lane < emu_grid.block_size;
}

// Where a lane of the thread's warp is, that is not in its call.
static const char *whereabouts(const Thread *thread, unsigned lane)
{
    const Thread *absent = lanes_beside(thread) + lane;
    return !exists(thread, lane)       ? "the block does not have"
           : absent->state != FINISHED ? emu_text("waits at %s", emu_site_text(absent->site))
           : skipped(absent, thread)   ? "went past without taking part"
                                       : "has already returned";
}

static void report_absent(const Thread *thread, unsigned lane)
{
    emu_find(
        CHECK_MASKS, thread->site,
        "Let every lane in the mask take part, with a zero if it has no work, or narrow the mask.",
        "%s calls a %s whose mask 0x%08" PRIx64 " names lane %u, which %s",
        emu_thread_name(thread->id), CALL_NAMES[thread->call], thread->mask, lane,
        whereabouts(thread, lane));
}

void emu_check_whole_warp(const Thread *thread, Check check)
{
    const Thread *lanes = lanes_beside(thread);
    FOR_EACH_LANE (lane, thread->mask)
        if (!(warp_of(thread)->calling >> lane & 1) || lanes[lane].site != thread->site)
            emu_find(check, thread->site,
                     "All 32 lanes must run it together: branch by warp, and not by thread.",
                     "%s runs %s in a warp that is not whole: it lacks lane %u, which %s",
                     emu_thread_name(thread->id), collective_of(thread)->name, lane,
                     whereabouts(thread, lane));
}

// Whether a lane that went past a warp call did more than exit: it stored something further down.
// One that has made that call or a later one may just have left a loop.
static bool went_on_working(const Thread *finished, const Thread *waiting)
{
    return skipped(finished, waiting) &&
           emu_site_compare(finished->last_store, waiting->site) > 0 &&
           (!finished->last_warp_call ||
            emu_site_compare(finished->last_warp_call, waiting->site) < 0);
}

static void warn_of_source(const Thread *thread)
{
    unsigned lane = thread->source;
    bool named = thread->mask >> lane & 1;
    emu_warn(EMU_ABSENT_LANE, NULL, thread->site,
             "Such a value is undefined: if it is used, let every lane take part, with a zero if "
             "it has no work.",
             emu_text("%s calls a shuffle whose mask 0x%08" PRIx64
                      " %s lane %u, and reads that lane%s",
                      emu_thread_name(thread->id), thread->mask, named ? "names" : "leaves out",
                      lane, named ? emu_text(", which %s", whereabouts(thread, lane)) : ""));
}

// Lanes that have exited need not take part.
void emu_check_mask(const Thread *lanes, Lanes group)
{
    const Thread *first = &lanes[first_lane(group)];
    if (!emu_checks(CHECK_MASKS) || first->call == EMU_ACTIVE_MASK)
        return;
    if (first->call == EMU_COLLECTIVE)
        emu_check_whole_warp(first, CHECK_MASKS);
    Lanes absent = first->mask & ~group;
    if (absent & warp_of(first)->live)
        report_absent(first, first_lane(absent & warp_of(first)->live));
    FOR_EACH_LANE (lane, first->call == EMU_SYNC_WARP ? 0 : absent)
        if (exists(first, lane) && went_on_working(&lanes[lane], first))
            report_absent(first, lane);
    FOR_EACH_LANE (lane, first->call == EMU_SHUFFLE ? group : 0)
        if (!(group >> lanes[lane].source & 1) &&
            !emu_has_warned(EMU_ABSENT_LANE, lanes[lane].site))
            warn_of_source(&lanes[lane]);
}

void emu_report_own_lane(const Thread *thread, Site site)
{
    emu_find(CHECK_MASKS, site,
             thread->lane >= 32 && thread->mask <= UINT32_MAX
                 ? "This code assumes 32 lanes, but a warp here has 64: use warpSize, and 64-bit "
                   "masks such as ~0ull."
                 : "A mask has one bit for each lane that makes the call.",
             "%s calls a %s whose mask 0x%08" PRIx64 " leaves out its own lane, %u",
             emu_thread_name(thread->id), CALL_NAMES[thread->call], thread->mask, thread->lane);
}
