// Happens-before: whether the kernel's synchronisation puts one access before another, whichever
// way a GPU schedules the threads.
#pragma once

#include "finding.h"

// A counter that goes up whenever threads synchronise.
typedef uint64_t Time;

// Shuffles and votes make reads finish, but only __syncwarp makes writes visible.
typedef enum { FOR_ALL_ACCESSES, FOR_READS } Strength;

// When a warp's lanes last met.
typedef struct {
    Time all_met[2];                           // by Strength
    Time (*met)[MAX_WARP_SIZE][MAX_WARP_SIZE]; // by Strength, lane and other lane; may be NULL
    Time met_warp[MAX_WARPS_PER_BLOCK];        // in a wide tile
} WarpOrder;

typedef struct {
    Time start_time, barrier_time;
    WarpOrder warps[MAX_WARPS_PER_BLOCK];
} BlockOrder;

extern BlockOrder emu_block_orders[MAX_RESIDENT_BLOCKS];

static inline BlockOrder *order_of(const Block *block)
{
    return &emu_block_orders[block->slot];
}

// A past access. Bit-fields would be clearer, but gcc's code for them doubles the cost of a check.
typedef struct __attribute__((packed, aligned(4))) {
    uint64_t time_site_kind;
    uint32_t thread;
} Record;

enum { KIND_BITS = 4 };

static inline Record make_record(Time time, Site site, AccessKind kind, uint32_t thread)
{
    return (Record){(time << SITE_BITS | site) << KIND_BITS | kind, thread};
}

static inline Time time_of(Record record)
{
    return record.time_site_kind >> (SITE_BITS + KIND_BITS);
}

static inline Site site_of(Record record)
{
    return (Site)(record.time_site_kind >> KIND_BITS) % (1u << SITE_BITS);
}

static inline AccessKind kind_of(Record record)
{
    return record.time_site_kind % (1u << KIND_BITS);
}

extern Time emu_now;
extern Time emu_horizon; // everything before it is over: the launch, or the last grid barrier

static inline Time emu_tick(void)
{
    return ++emu_now;
}

static inline Time last_met(const Thread *thread, unsigned lane, Strength strength)
{
    const WarpOrder *warp = &order_of(thread->block)->warps[thread->warp];
    Time some = warp->met ? warp->met[strength][thread->lane][lane] : 0;
    return MAX(some, warp->all_met[strength]);
}

extern struct Log *emu_fence_logs; // by block; NULL until the launch's first fence

// Whether the running thread has met the one that made the access since then, or has news of it.
bool emu_has_met_since(Record record);

typedef enum { UNORDERED, ORDERED, PERHAPS_ORDERED } Glance;

// Whether the access comes before whatever the running thread does now, as far as a glance tells.
// Everything before the horizon does.
static inline Glance glance_at(Record record, Time horizon)
{
    const Thread *thread = emu_thread;
    Time time = time_of(record);
    if (time < horizon || record.thread == thread->id)
        return ORDERED;
    bool same_block = record.thread - thread->block->first_id < emu_grid.block_size;
    bool any_met_since = time < emu_now;
    return any_met_since && (same_block || emu_fence_logs) ? PERHAPS_ORDERED : UNORDERED;
}

static inline bool is_ordered(Record record, Time horizon)
{
    Glance glance = glance_at(record, horizon);
    return glance == PERHAPS_ORDERED ? emu_has_met_since(record) : glance == ORDERED;
}

// Listeners to run/events.h.
void emu_order_new_block(Block *block);
void emu_order_grid(void);
void emu_order_block(Block *block);
void emu_order_tile(Thread *tile, unsigned count);
void emu_order_lanes(Thread *lanes, Lanes group);
void emu_order_fence(bool block_only);

// Whether a thread of the running block has executed a fence.
bool emu_block_has_fenced(void);

// The running thread has written the address atomically, or is about to read it so.
void emu_release(const void *address);
void emu_acquire(const void *address);

void emu_order_end_launch(void);

// ---- clocks.c: vector clocks, for the order that a cuda::barrier brings within a block ----

// For each thread of the block, a time before which all that it did is known.
typedef struct {
    Time of[MAX_THREADS_PER_BLOCK];
} Clock;

// The running thread adds what it knows to the clock, or learns what the clock holds.
void emu_release_to(Clock *clock);
void emu_acquire_from(const Clock *clock);

// An asynchronous copy that a barrier has waited for becomes a store at the time of its issue.
void emu_count_as_stored(Buffer *buffer, const char *address, size_t bytes);

// Whether a barrier has brought the running thread news of what a thread of its block did then.
bool emu_has_acquired(unsigned rank, Time time);
extern Time emu_last_acquired;

// ---- queues.c: between launches, copies and the host ----

// Queue 0 is the default stream's, and 1 is cudaStreamPerThread's.
enum { QUEUE_COUNT = 32 };

// For each queue, the time before which its work is known to be over.
typedef struct {
    Time done[QUEUE_COUNT];
} Progress;

// When all are taken it gives the default stream's, which can hide a race but not invent one.
unsigned emu_queue_open(bool blocking);
void emu_queue_close(unsigned queue);

// Around each launch or copy.
void emu_queue_begin(unsigned queue);
void emu_queue_end(void);

// What will be over when the queue reaches this point.
Progress emu_queue_mark(unsigned queue);
void emu_queue_wait(unsigned queue, const Progress *mark);

void emu_host_wait(const Progress *mark);
void emu_host_wait_for_queue(unsigned queue);
void emu_host_wait_for_all(void);

// Whether any earlier work may overlap with the current launch or copy, or else with the host.
extern bool emu_overlapping;

// Whether the work that was going on at that time may.
bool emu_may_overlap(Time time);
