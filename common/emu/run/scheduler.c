// Starts blocks, and chooses which thread runs next.
#include "events.h"
#include <string.h>

enum { POLLS_A_TURN = 32, MOST_VAIN_POLLS = 1 << 22 };

uint3 threadIdx, blockIdx;
dim3 blockDim, gridDim;
Grid emu_grid;
_Thread_local Thread *emu_thread;

static Block slots[MAX_RESIDENT_BLOCKS];
static Block *current_block;
static Launch running;
static bool abandoned;
static cudaError_t outcome;

// ---- Blocks ----

static void start_threads(Block *block)
{
    if (!block->threads)
        block->threads = emu_zeroed(MAX_THREADS_PER_BLOCK, sizeof(Thread));
    static Thread fresh; // to copy it is quicker than to clear each
    fresh.block = block;
    block->ready_warps = 0;
    Thread *thread = block->threads;
    for (unsigned z = 0; z < blockDim.z; z++) {
        for (unsigned y = 0; y < blockDim.y; y++) {
            for (unsigned x = 0; x < blockDim.x; x++, thread++) {
                *thread = fresh;
                thread->index = (uint3){x, y, z};
                thread->rank = (unsigned)(thread - block->threads);
                thread->warp = thread->rank >> first_lane(emu_warp_size);
                thread->lane = thread->rank & (emu_warp_size - 1);
                thread->id = block->first_id + thread->rank;
            }
        }
    }
    for (unsigned w = 0; w < emu_grid.warp_count; w++) {
        unsigned left = emu_grid.block_size - w * emu_warp_size;
        Warp *warp = &block->warps[w];
        warp->live = warp->ready = first_lanes(MIN(left, emu_warp_size));
        warp->paused = warp->calling = 0;
        block->ready_warps |= 1u << w;
    }
    block->live = emu_grid.block_size;
}

static Block *start_block(unsigned slot)
{
    static uint64_t serial;
    uint64_t rank = emu_grid.next_block++;
    emu_grid.blocks_started++;
    emu_grid.idle_blocks++;
    Block *block = emu_grid.slots[slot] = &slots[slot];
    block->serial = ++serial;
    block->slot = slot;
    block->index = index_at(rank, gridDim);
    block->rank = (uint32_t)rank;
    block->first_id = block->rank * emu_grid.block_size;
    block->at_barrier = block->at_grid_barrier = block->votes = 0;
    memset(block->last_leaver, 0, sizeof block->last_leaver);
    start_threads(block);
    EMIT(block_begins, block);
    return block;
}

void emu_wake(Block *block, unsigned warp, Lanes lanes)
{
    block->warps[warp].ready |= lanes;
    block->ready_warps |= (unsigned)(lanes != 0) << warp;
}

// Readies the threads that gave up their turn, for the block's next one.
static bool resume_paused(Block *block)
{
    for (unsigned w = 0; w < emu_grid.warp_count; w++) {
        emu_wake(block, w, block->warps[w].paused);
        block->warps[w].paused = 0;
    }
    return block->ready_warps;
}

static void report_stuck(const Block *block)
{
    const Thread *waiting = block->threads;
    while (waiting->state == FINISHED)
        waiting++;
    emu_fault(STUCK_AT_BARRIER, waiting, waiting->site);
}

// A new block if there is room, or else the next in turn that can run. NULL if all have finished.
static Block *next_block(unsigned after)
{
    for (unsigned slot = 0; slot < emu_grid.slot_count; slot++)
        if (!emu_grid.slots[slot] && emu_grid.next_block < emu_grid.end_block)
            return start_block(slot);
    const Block *stuck = NULL;
    for (unsigned i = 1; i <= emu_grid.slot_count; i++) {
        Block *block = emu_grid.slots[(after + i) % emu_grid.slot_count];
        if (block && block->ready_warps)
            return block;
        stuck = block ? block : stuck;
    }
    if (stuck)
        report_stuck(stuck);
    return NULL;
}

// For a block with no thread ready. Returns the block to go on with.
static Block *end_turn(Block *block)
{
    if (block->live == 0) {
        EMIT(block_ends, block);
        block->serial = 0;
        emu_grid.slots[block->slot] = NULL;
    } else if (!resume_paused(block)) {
        if (emu_warp_unblock(block))
            return block;
        if (block->at_grid_barrier != block->live)
            report_stuck(block);
    }
    return next_block(block->slot);
}

// ---- Threads ----

static void change_block(Block *block)
{
    current_block = block;
    if (block && emu_accesses_unseen)
        emu_enter_all_shared(block);
}

static Thread *next_thread(void)
{
    while (current_block && !current_block->ready_warps)
        change_block(end_turn(current_block));
    Block *block = current_block;
    if (!block)
        return NULL;
    unsigned w = (unsigned)__builtin_ctz(block->ready_warps);
    Warp *warp = &block->warps[w];
    Thread *thread = &block->threads[w * emu_warp_size + first_lane(warp->ready)];
    warp->ready &= warp->ready - 1;
    if (!warp->ready)
        block->ready_warps &= block->ready_warps - 1;
    else if (thread[1].fiber) // the next to run, as a rule
        emu_fiber_prefetch(thread[1].fiber);
    thread->state = RUNNABLE;
    threadIdx = thread->index;
    blockIdx = block->index;
    return thread;
}

static void finish(Thread *thread)
{
    thread->state = FINISHED;
    warp_of(thread)->live &= ~lane_bit(thread->lane);
    thread->block->live--;
    thread->block->last_leaver[thread->leaving] = thread;
    EMIT(thread_ends, thread);
    if (warp_of(thread)->calling)
        emu_warp_forget(thread);
    emu_release_if_complete(thread->block);
}

static void fiber_main(void);

static inline uint64_t switch_to(Fiber *from, Thread *next)
{
    if (next && !next->fiber)
        next->fiber = emu_fiber_take(fiber_main);
    emu_thread = next;
    if (!next)
        return emu_fiber_switch(from, NULL, 0);
    return next->fiber == from ? next->result : emu_fiber_switch(from, next->fiber, next->result);
}

// A fiber runs one thread after another, so a kernel that never waits needs only one.
static void fiber_main(void)
{
    for (;;) {
        Fiber *fiber = emu_thread->fiber;
        running.call(running.closure);
        finish(emu_thread);
        Thread *next = next_thread();
        if (next && !next->fiber)
            next->fiber = fiber;
        else
            emu_fiber_give_back(fiber);
        switch_to(fiber, next);
    }
}

void emu_arrive(ThreadState state, Site site)
{
    Thread *thread = emu_thread;
    thread->state = state;
    thread->site = emu_grid.last_site = site;
    thread->leaving = AT_LAST_BRACE;
    EMIT(thread_waits, thread);
}

uint64_t emu_wait(void)
{
    emu_grid.waits++;
    return switch_to(emu_thread->fiber, next_thread());
}

void emu_pause(void)
{
    if (!emu_thread)
        return;
    warp_of(emu_thread)->paused |= lane_bit(emu_thread->lane);
    EMIT(thread_waits, emu_thread);
    emu_wait();
}

static void take_turn(void)
{
    if (++emu_thread->polls % POLLS_A_TURN == 0)
        emu_pause();
}

void emu_poll(const void *address, size_t bytes)
{
    Thread *thread = emu_thread;
    uint32_t value = 0;
    memcpy(&value, address, MIN(bytes, sizeof value));
    bool in_vain = thread->polled == address && thread->polled_value == value &&
                   emu_grid.steps == emu_grid.steps_at_last_poll;
    emu_grid.vain_polls = in_vain ? emu_grid.vain_polls + 1 : 0;
    emu_grid.steps_at_last_poll = emu_grid.steps;
    thread->polled = address;
    thread->polled_bytes = (uint32_t)bytes;
    thread->polled_value = value;
    if (emu_grid.vain_polls > MOST_VAIN_POLLS)
        emu_fault(SPINS_FOR_EVER, thread, emu_grid.last_site);
    take_turn();
}

void emu_fence(bool block_only)
{
    (void)DEVICE_THREAD;
    EMIT(fence, block_only);
    take_turn(); // it may be spinning
}

// ---- The launch ----

void emu_abandon(cudaError_t error)
{
    abandoned = true;
    outcome = error;
    switch_to(emu_thread->fiber, NULL);
    __builtin_unreachable();
}

cudaError_t emu_run_grid(const Launch *launch)
{
    if (emu_grid.thread_locals.start != emu_thread_locals().start)
        emu_fiber_reset_all(fiber_main); // idle ones may remember another host thread's variables
    const EmuConfig *config = &launch->config;
    gridDim = config->grid;
    blockDim = config->block;
    unsigned threads = blockDim.x * blockDim.y * blockDim.z;
    unsigned room = emu_device.sm_count * emu_occupancy(threads, config->shared_bytes);
    uint64_t blocks = (uint64_t)gridDim.x * gridDim.y * gridDim.z;
    emu_grid = (Grid){
        .config = *config,
        .cooperative = launch->cooperative,
        .serial = emu_grid.serial + 1,
        .thread_locals = emu_thread_locals(),
        .block_size = threads,
        .warp_count = (threads + emu_warp_size - 1) / emu_warp_size,
        .block_count = blocks,
        .next_block = launch->first_block,
        .end_block = launch->block_limit ? launch->first_block + launch->block_limit : blocks,
        .slot_count = MAX(1, MIN(room, MAX_RESIDENT_BLOCKS)),
    };
    running = *launch;
    abandoned = false;
    outcome = cudaSuccess;

    EMIT(launch_begins, );
    change_block(start_block(0));
    switch_to(NULL, next_thread());

    if (abandoned)
        emu_fiber_reset_all(fiber_main);
    EMIT(launch_ends, );
    return outcome;
}
