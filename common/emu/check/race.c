#include "checks.h"
#include <stdlib.h>
#include <string.h>

typedef struct Race {
    Buffer *buffer;
    const char *address;
    size_t bytes;
    Record earlier, later;
} Race;

static Race repeated_store; // its buffer is NULL when there is none
static char before_repeat[WIDEST_CELL];

// For each thread, a race that a later atomicCAS would excuse.
static Race *doubts[MAX_RESIDENT_BLOCKS][MAX_THREADS_PER_BLOCK];

static Race **doubt_of(const Thread *thread)
{
    return &doubts[thread->block->slot][thread->rank];
}

// ---- Reporting ----

typedef enum { SAME_WARP, SAME_BLOCK, OTHER_BLOCK } Distance;

static inline Distance distance(uint32_t other)
{
    uint32_t rank = other - emu_thread->block->first_id;
    return rank >= emu_grid.block_size                  ? OTHER_BLOCK
           : (rank ^ emu_thread->rank) >= emu_warp_size ? SAME_BLOCK
                                                        : SAME_WARP;
}

static const char *advice_for(const Race *race)
{
    bool both_write = !is_read(kind_of(race->earlier)) && !is_read(kind_of(race->later));
    bool is_volatile =
        kind_of(race->later) == VOLATILE_READ || kind_of(race->later) == VOLATILE_WRITE;
    bool same_line =
        !strcmp(emu_site_text(site_of(race->earlier)), emu_site_text(site_of(race->later)));
    Distance apart = distance(race->earlier.thread);
    bool takes_ticket = emu_thread->block->threads->polls && is_read(kind_of(race->later)) &&
                        !is_atomic(kind_of(race->earlier));
    if (apart == OTHER_BLOCK && (takes_ticket || emu_block_has_fenced()))
        return "Hand data to another block in this order: write it, __threadfence(), then an "
               "atomic.";
    if (apart == OTHER_BLOCK && same_line && race->later.thread - race->earlier.thread == 1 << 16)
        return "The threads are 65536 apart: has the index only 16 bits, or is a stride too short?";
    if (apart == OTHER_BLOCK)
        return same_line
                   ? "Blocks run in any order: give each its own elements, or add with atomicAdd."
                   : "Blocks cannot wait for each other: do the earlier step in an earlier launch.";
    if (apart == SAME_WARP && is_volatile)
        return "A warp's lanes need not keep in step, volatile or not: put __syncwarp() between.";
    if (apart == SAME_WARP && same_line && both_write && emu_thread->call == EMU_SHUFFLE)
        return "After the shuffles only one lane has the whole result: let one lane store it.";
    if (same_line && (both_write || race->buffer->space < SHARED))
        return "Give each thread its own element, or add with atomicAdd.";
    return "Put __syncthreads() between the two, so that every thread has finished the first.";
}

static void report(const Race *race)
{
    static const char *const between[] = {"within a warp", "between warps", "between blocks"};
    Distance apart = distance(race->earlier.thread);
    uint32_t other = race->earlier.thread;
    emu_drop_warnings(race->buffer);
    emu_find(CHECK_RACES, site_of(race->later), advice_for(race),
             "a race %s: %s %s %s, which %s %s at %s", between[apart],
             emu_thread_name(race->later.thread), verb_for(kind_of(race->later)),
             emu_element_name(race->buffer, race->address, race->bytes),
             apart == OTHER_BLOCK ? emu_thread_name(other) : emu_neighbour_name(other),
             verb_for(kind_of(race->earlier)), emu_site_text(site_of(race->earlier)));
}

static void report_copy_in_flight(const Race *race)
{
    uint32_t copier = race->earlier.thread;
    emu_find(CHECK_RACES, site_of(race->later),
             copier == emu_thread->id
                 ? "Commit the copy, and wait for its group, before you use what it brings."
                 : "The thread that copies must commit and wait first; then __syncthreads().",
             "%s %s %s, but the asynchronous copy to it by %s at %s has not been waited for",
             emu_running_name(), verb_for(kind_of(race->later)),
             emu_element_name(race->buffer, race->address, race->bytes), emu_neighbour_name(copier),
             emu_site_text(site_of(race->earlier)));
}

void emu_settle_store(void)
{
    if (!repeated_store.buffer)
        return;
    Race race = repeated_store;
    repeated_store.buffer = NULL;
    if (memcmp(race.address, before_repeat, race.bytes) != 0)
        report(&race);
}

static void drop_doubt(Race **doubt)
{
    free(*doubt);
    *doubt = NULL;
}

// Reports the doubt, now that no atomicCAS can excuse it.
static void settle_doubt(Race **doubt)
{
    Race race = **doubt;
    drop_doubt(doubt);
    report(&race);
}

void emu_race_end_thread(Thread *thread)
{
    emu_settle_store();
    if (*doubt_of(thread))
        settle_doubt(doubt_of(thread));
}

void emu_race_end_launch(void)
{
    repeated_store.buffer = NULL;
    for (unsigned slot = 0; slot < emu_grid.slot_count; slot++)
        for (unsigned rank = 0; emu_grid.slots[slot] && rank < emu_grid.block_size; rank++)
            drop_doubt(&doubts[slot][rank]);
}

// ---- Deciding ----

// A loop round atomicCAS starts from a plain read, which the atomicCAS then verifies.
static void doubt(const Race *race)
{
    Race **doubt = doubt_of(emu_thread);
    if (*doubt && (*doubt)->address != race->address)
        settle_doubt(doubt);
    if (!*doubt)
        *doubt = emu_zeroed(1, sizeof *race);
    **doubt = *race;
}

// For the site of each atomicCAS, that of a plain read which some thread has verified with it.
static uint16_t verified_read[1 << SITE_BITS];

// A thread with nothing to change makes that read, or one before it, and never gets to the
// atomicCAS.
static bool starts_loop(Site read, Site compare)
{
    Site verified = verified_read[compare];
    return emu_sites[read].address == emu_sites[verified].address ||
           emu_site_compare(verified, read) > 0;
}

static void excuse_doubt(const char *address)
{
    Race **doubt = doubt_of(emu_thread);
    if (*doubt && (*doubt)->address == address)
        drop_doubt(doubt);
}

// For an earlier read or atomic. An earlier store conflicts with everything.
static bool conflicts(Record earlier, AccessKind kind)
{
    if (is_store(kind))
        return true;
    if (is_atomic(kind) && is_atomic(kind_of(earlier)))
        return (kind == BLOCK_ATOMIC || kind_of(earlier) == BLOCK_ATOMIC) &&
               distance(earlier.thread) == OTHER_BLOCK;
    // A look at a maximum, to see whether atomicMax is worth calling, is harmless.
    if (kind == READ)
        return is_atomic(kind_of(earlier)) && kind_of(earlier) != ATOMIC_EXTREME;
    return kind_of(earlier) == READ && is_atomic(kind) && kind != ATOMIC_COMPARE &&
           kind != ATOMIC_EXTREME;
}

static bool repeats_store(const Race *race)
{
    return !is_read(kind_of(race->later)) && site_of(race->earlier) == site_of(race->later) &&
           race->bytes <= WIDEST_CELL && distance(race->earlier.thread) != OTHER_BLOCK;
}

// A quick test that lets nearly every access of a right kernel through.
static inline bool may_race(const Cell *cell, AccessKind kind, Time horizon)
{
    if (!is_ordered(cell->store, horizon) || kind_of(cell->store) == ASYNC_WRITE)
        return true;
    if (is_read(kind))
        return is_atomic(kind_of(cell->latest)) || is_atomic(kind_of(cell->farthest));
    return time_of(cell->latest) >= horizon; // `farthest` is older
}

__attribute__((noinline)) static void check_cell(const Cell *cell, Race *race, Time horizon)
{
    if (!emu_checks(CHECK_RACES))
        return;
    if (kind_of(race->later) == ATOMIC_COMPARE && is_read(kind_of(cell->latest)) &&
        cell->latest.thread == race->later.thread && time_of(cell->latest) >= horizon)
        verified_read[site_of(race->later)] = (uint16_t)site_of(cell->latest);
    race->earlier = cell->store;
    if (kind_of(cell->store) == ASYNC_WRITE && !repeats_store(race) &&
        time_of(cell->store) >= order_of(emu_thread->block)->start_time)
        report_copy_in_flight(race);
    if (!is_ordered(cell->store, horizon)) {
        if (!repeats_store(race))
            report(race);
        repeated_store = *race;
        memcpy(before_repeat, race->address, race->bytes);
        return;
    }
    for (int i = 0; i < 2; i++) {
        Record earlier = i ? cell->farthest : cell->latest;
        if (!conflicts(earlier, kind_of(race->later)) || is_ordered(earlier, horizon))
            continue;
        race->earlier = earlier;
        if (kind_of(race->later) != READ || kind_of(earlier) != ATOMIC_COMPARE)
            report(race);
        else if (!starts_loop(site_of(race->later), site_of(earlier)))
            doubt(race);
    }
}

static void record_in(Cell *cell, Record record, Time horizon)
{
    if (is_store(kind_of(record))) {
        cell->store = record;
        cell->latest = cell->farthest = (Record){0};
        return;
    }
    if (!is_ordered(cell->latest, horizon) &&
        (is_ordered(cell->farthest, horizon) ||
         distance(cell->latest.thread) >= distance(cell->farthest.thread)))
        cell->farthest = cell->latest;
    cell->latest = record;
}

static Time horizon_of(const Buffer *buffer)
{
    return buffer->space >= SHARED ? order_of(emu_thread->block)->barrier_time : emu_horizon;
}

__attribute__((noinline)) static void check_in_full(Buffer *buffer, const char *address,
                                                    size_t bytes, AccessKind kind, Site site)
{
    const Thread *thread = emu_thread;
    if (emu_overlapping && buffer->space < SHARED)
        emu_check_overlap(buffer, address, bytes, kind, NULL, site);
    if (!is_read(kind))
        emu_settle_store();
    // After a fence, a volatile store is the usual way to raise a flag.
    if (kind == VOLATILE_WRITE && buffer->space < SHARED && emu_block_has_fenced())
        kind = ATOMIC_EXCHANGE;
    if (is_atomic(kind) || kind == VOLATILE_READ) {
        emu_acquire(address);
        excuse_doubt(address);
    }

    Time horizon = horizon_of(buffer);
    Record record = make_record(emu_now, site, kind, thread->id);
    for (Cell *end, *cell = cells_for(buffer, address, bytes, &end); cell < end; cell++) {
        if (may_race(cell, kind, horizon))
            check_cell(cell, &(Race){buffer, address, bytes, .later = record}, horizon);
        record_in(cell, record, horizon);
    }
    if (is_atomic(kind))
        emu_release(address);
}

// What check_in_full would do for a plain load or store of one cell, if a glance settles it. That
// holds for nearly every access of a right kernel. It calls nothing, so it saves no registers.
static inline bool record_at_a_glance(Cell *cell, Record record, Time horizon)
{
    if (glance_at(cell->store, horizon) != ORDERED || kind_of(cell->store) == ASYNC_WRITE)
        return false;
    if (kind_of(record) == WRITE) {
        if (time_of(cell->latest) >= horizon || repeated_store.buffer)
            return false;
        *cell = (Cell){.store = record};
        return true;
    }
    if (kind_of(record) != READ || is_atomic(kind_of(cell->latest)) ||
        is_atomic(kind_of(cell->farthest)))
        return false;
    Glance latest = glance_at(cell->latest, horizon);
    if (latest == PERHAPS_ORDERED)
        return false;
    if (latest == UNORDERED) {
        bool replaces = distance(cell->latest.thread) >= distance(cell->farthest.thread);
        Glance farthest = replaces ? ORDERED : glance_at(cell->farthest, horizon);
        if (farthest == PERHAPS_ORDERED)
            return false;
        if (farthest == ORDERED)
            cell->farthest = cell->latest;
    }
    cell->latest = record;
    return true;
}

void emu_check_races(Buffer *buffer, const char *address, size_t bytes, AccessKind kind, Site site)
{
    const Shadow *shadow = buffer->shadow;
    size_t offset = (size_t)(address - buffer->base);
    if (emu_overlapping || !shadow->cells || bytes != (size_t)1 << shadow->cell_bits ||
        offset & (bytes - 1) ||
        !record_at_a_glance(&shadow->cells[offset >> shadow->cell_bits],
                            make_record(emu_now, site, kind, emu_thread->id), horizon_of(buffer)))
        check_in_full(buffer, address, bytes, kind, site);
}

void emu_race_land_copy(Buffer *buffer, const char *address, size_t bytes, Site site)
{
    if (buffer->lazy || (size_t)(address - buffer->base) + bytes > buffer->bytes)
        return;
    for (Cell *end, *cell = cells_for(buffer, address, bytes, &end); cell < end; cell++)
        cell->store = make_record(emu_now, site, WRITE, emu_thread->id);
}
