// Barriers and __syncwarp leave a time behind: what came before it is ordered before what follows.
//
// Between blocks, order comes from a chain: a write, a fence, an atomic write (the signal), and
// then another thread's atomic read of that address. Each block logs its fences and signals, and
// each thread keeps its news: when it last listened, and to which addresses. Addresses are hashed
// to 64 channels. Where that confuses two of them, a race may be missed, but none is made up.
#include "order.h"
#include <stdlib.h>
#include <string.h>

typedef struct {
    Time time;
    Time barrier_time, warp_time; // when its thread had last met the block, and lanes of its warp
    uint32_t thread;
    bool block_only;
    uint64_t channel; // one bit for a signal, none for a fence
} Event;

typedef struct Log {
    Event *events;
    size_t count, room;
    Time last_fence;
} Log;

typedef struct {
    Time time;
    uint64_t channels;
} News;

// What a thread has learnt and told through atomics.
typedef struct {
    News news;
    uint64_t signalled; // the channels that it has signalled on since `signalled_since`
    Time signalled_since;
} Knowledge;

Time emu_now, emu_horizon;
BlockOrder emu_block_orders[MAX_RESIDENT_BLOCKS];
Log *emu_fence_logs;

static Knowledge knowledge[MAX_RESIDENT_BLOCKS][MAX_THREADS_PER_BLOCK]; // kept only with the logs
static uint64_t heard_through[64]; // listening to a channel brings news of these

static Knowledge *knowledge_of(const Thread *thread)
{
    return &knowledge[thread->block->slot][thread->rank];
}

static void forget_news(unsigned slot)
{
    memset(knowledge[slot], 0, emu_grid.block_size * sizeof(Knowledge));
}

// ---- Barriers ----

static void share_news(const Thread *threads, unsigned count, Lanes lanes)
{
    if (!emu_fence_logs)
        return;
    Knowledge *known = knowledge_of(threads);
    News all = {0};
    for (unsigned i = 0; i < count; i++)
        if (lanes >> i % MAX_WARP_SIZE & 1)
            all = (News){MAX(all.time, known[i].news.time), all.channels | known[i].news.channels};
    for (unsigned i = 0; all.channels && i < count; i++)
        if (lanes >> i % MAX_WARP_SIZE & 1)
            known[i].news = all;
}

void emu_order_new_block(Block *block)
{
    order_of(block)->start_time = order_of(block)->barrier_time = emu_tick();
    if (emu_fence_logs)
        forget_news(block->slot);
}

void emu_order_grid(void)
{
    emu_horizon = emu_tick();
}

void emu_order_block(Block *block)
{
    order_of(block)->barrier_time = emu_tick();
    share_news(block->threads, emu_grid.block_size, ~(Lanes)0);
}

void emu_order_tile(Thread *tile, unsigned count)
{
    Time now = emu_tick();
    for (unsigned warp = tile->warp; warp <= tile[count - 1].warp; warp++)
        for (unsigned other = tile->warp; other <= tile[count - 1].warp; other++)
            order_of(tile->block)->warps[warp].met_warp[other] = now;
    share_news(tile, count, ~(Lanes)0);
}

// Each lane of the group now knows what any of them knew.
static void merge_meetings(Time met[MAX_WARP_SIZE][MAX_WARP_SIZE], Lanes group, Time now)
{
    Time merged[MAX_WARP_SIZE] = {0};
    FOR_EACH_LANE (lane, group)
        for (unsigned other = 0; other < emu_warp_size; other++)
            merged[other] = MAX(merged[other], met[lane][other]);
    FOR_EACH_LANE (lane, group)
        merged[lane] = now;
    FOR_EACH_LANE (lane, group)
        memcpy(met[lane], merged, emu_warp_size * sizeof *merged);
}

void emu_order_lanes(Thread *lanes, Lanes group)
{
    const Thread *member = &lanes[first_lane(group)];
    if (member->call == EMU_ACTIVE_MASK)
        return;
    Strength strength = member->call == EMU_SYNC_WARP ? FOR_ALL_ACCESSES : FOR_READS;
    WarpOrder *warp = &order_of(member->block)->warps[member->warp];
    share_news(lanes, emu_warp_size, group);
    if (member->mask == first_lanes(emu_warp_size)) {
        warp->all_met[strength] = emu_tick();
        return;
    }
    if (!warp->met)
        warp->met = emu_zeroed(2, sizeof *warp->met);
    merge_meetings(warp->met[strength], group, emu_tick());
}

// ---- Fences and signals ----

static uint64_t channel_of(const void *address)
{
    // Relative to the arena, so that every run hashes alike.
    uintptr_t word = ((uintptr_t)address - emu_arena.start) / 4;
    return 1ull << (word + (word >> 16) * 7) % 64;
}

static void log_event(Log *log, uint64_t channel, bool block_only)
{
    MAKE_ROOM(log->events, log->count, log->room);
    const Thread *thread = emu_thread;
    const BlockOrder *order = order_of(thread->block);
    Time tile_time = order->warps[thread->warp].met_warp[thread->warp]; // counts as the block's
    log->events[log->count++] = (Event){emu_tick(),
                                        MAX(order->barrier_time, tile_time),
                                        last_met(thread, thread->lane, FOR_ALL_ACCESSES),
                                        thread->id,
                                        block_only,
                                        channel};
}

void emu_order_fence(bool block_only)
{
    if (!emu_fence_logs) {
        emu_fence_logs = emu_zeroed(emu_grid.block_count, sizeof *emu_fence_logs);
        for (unsigned slot = 0; slot < emu_grid.slot_count; slot++)
            if (emu_grid.slots[slot])
                forget_news(slot);
    }
    Log *log = &emu_fence_logs[emu_thread->block->rank];
    log_event(log, 0, block_only);
    log->last_fence = emu_now;
}

bool emu_block_has_fenced(void)
{
    return emu_fence_logs && emu_fence_logs[emu_thread->block->rank].count;
}

void emu_release(const void *address)
{
    if (!emu_block_has_fenced())
        return;
    Knowledge *known = knowledge_of(emu_thread);
    Log *log = &emu_fence_logs[emu_thread->block->rank];
    uint64_t channel = channel_of(address);
    heard_through[__builtin_ctzll(channel)] |= channel | known->news.channels;

    // A repeat tells nothing new, and a spin loop would fill the log with them.
    Time since = MAX(log->last_fence, order_of(emu_thread->block)->barrier_time);
    if (known->signalled_since != since)
        known->signalled = 0;
    if (!(known->signalled & channel))
        log_event(log, channel, false);
    known->signalled |= channel;
    known->signalled_since = since;
}

void emu_acquire(const void *address)
{
    uint64_t channels = emu_fence_logs ? heard_through[__builtin_ctzll(channel_of(address))] : 0;
    News *news = &knowledge_of(emu_thread)->news;
    if (channels)
        *news = (News){emu_now, news->channels | channels};
}

// Whether what a thread of the event's block did at that time came before the event.
static bool precedes(uint32_t thread, Time time, const Event *event)
{
    unsigned size = emu_grid.block_size;
    if (thread == event->thread)
        return time < event->time;
    return time < event->barrier_time ||
           (time < event->warp_time &&
            thread % size / emu_warp_size == event->thread % size / emu_warp_size);
}

static bool announces(const Event *signal, const Event *first, Record record, bool same_block)
{
    if (is_atomic(kind_of(record)) && record.thread == signal->thread)
        return true;
    for (const Event *fence = signal; fence-- > first && fence->time > time_of(record);)
        if (!fence->channel && (same_block || !fence->block_only) &&
            precedes(record.thread, time_of(record), fence) &&
            precedes(fence->thread, fence->time, signal))
            return true;
    return false;
}

// Whether fences and atomics have brought the running thread news of the access.
static bool has_news_of(Record record)
{
    const Thread *thread = emu_thread;
    News news = knowledge_of(thread)->news;
    if (!news.channels)
        return false;
    uint32_t block = record.thread / emu_grid.block_size;
    const Log *log = &emu_fence_logs[block];
    for (size_t i = log->count; i-- > 0 && log->events[i].time > time_of(record);) {
        const Event *signal = &log->events[i];
        if ((signal->channel & news.channels) && signal->time <= news.time &&
            announces(signal, log->events, record, block == thread->block->rank))
            return true;
    }
    return false;
}

bool emu_has_met_since(Record record)
{
    const Thread *thread = emu_thread;
    Time time = time_of(record);
    uint32_t rank = record.thread - thread->block->first_id;
    if (rank < emu_grid.block_size) {
        const BlockOrder *order = order_of(thread->block);
        const Thread *other = &thread->block->threads[rank];
        if (time < order->barrier_time || time < order->warps[thread->warp].met_warp[other->warp])
            return true;
        if (other->warp == thread->warp &&
            (time < last_met(thread, other->lane, FOR_ALL_ACCESSES) ||
             (is_read(kind_of(record)) && time < last_met(thread, other->lane, FOR_READS))))
            return true;
        if (time < emu_last_acquired && emu_has_acquired(rank, time))
            return true;
    }
    return emu_fence_logs && has_news_of(record);
}

void emu_order_end_launch(void)
{
    if (!emu_fence_logs)
        return;
    for (uint64_t block = 0; block < emu_grid.next_block; block++)
        free(emu_fence_logs[block].events);
    free(emu_fence_logs);
    emu_fence_logs = NULL;
    memset(heard_through, 0, sizeof heard_through);
}
