// What the emulator reports as it runs. The checks, --explain, the estimates and sampling are all
// listeners, and run/ knows none of them.
#pragma once

#include "grid.h"

// What keeps the running thread, or the host, from doing as it was told.
typedef enum {
    CALLED_ON_HOST,   // a function that only the device has
    NOT_COOPERATIVE,  // a grid barrier in an ordinary launch
    OWN_LANE_MISSING, // from the mask of a warp call, which then does nothing
    WARP_NOT_WHOLE,   // at an instruction that needs all 32 lanes
    STUCK_AT_BARRIER, // for threads that never come
    SPINS_FOR_EVER,   // as do all the threads that can run
} Fault;

// Any member may be NULL. emu_grid and emu_thread say where the event happened, and a listener may
// call emu_abandon whenever emu_thread is set.
typedef struct Listener {
    // To run a launch in its own way, with any number of calls to emu_run_grid.
    cudaError_t (*take_launch)(const Launch *launch);

    // Around each emu_run_grid. An abandoned one leaves blocks and threads without an end.
    void (*launch_begins)(void);
    void (*launch_ends)(void);
    void (*block_begins)(Block *block);
    void (*block_ends)(Block *block);
    void (*thread_waits)(Thread *thread); // its state says where; RUNNABLE if it only gives way
    void (*thread_ends)(Thread *thread);

    // Before a kernel's load, store or atomic.
    void (*access)(Buffer *buffer, const char *address, size_t bytes, AccessKind kind, Site site);
    // Before that, or alone, for one outside the buffer's bounds. `buffer` is NULL far from any.
    void (*stray_access)(Buffer *buffer, const char *address, size_t bytes, AccessKind kind,
                         Site site);
    void (*host_access)(Buffer *buffer, const char *address, size_t bytes, AccessKind kind,
                        Site site);
    void (*misaligned)(const void *address, size_t alignment, Site site);
    void (*copy_lands)(Buffer *buffer, const char *address, size_t bytes, Site site); // ASYNC_WRITE
    void (*fence)(bool block_only);
    void (*tensor_product)(unsigned flops, Site site); // for each lane, with the whole warp's flops
    void (*overhead)(unsigned kinds, Site site);       // see EmuOverhead

    // Only the first listener is asked whether to skip a round, and with it the rest of the loop.
    void (*loop_begins)(Site site);
    bool (*round_begins)(unsigned unrolling, bool can_skip);
    void (*loop_ends)(uint64_t skipped_rounds);

    // Threads have met, and will now go on. `lanes` points to the warp's first thread.
    void (*grid_meets)(void); // before block_meets for each block
    void (*block_meets)(Block *block);
    void (*tile_meets)(Thread *tile, unsigned count);
    void (*lanes_meet)(Thread *lanes, Lanes group);

    // A new allocation, or a shared array at a block's first use of it.
    void (*buffer_resets)(Buffer *buffer);

    // Before a copy, or a fill if `from` is NULL. To return true leaves it undone.
    bool (*copy)(const void *to, const void *from, size_t bytes, bool host_waits);
    void (*host_waits)(void); // for a stream, an event or the device, apart from in a copy

    // `thread` is the one at fault, or NULL for the host.
    void (*fault)(Fault fault, const Thread *thread, Site site);

    struct Listener *next;
} Listener;

// Reports a fault after which the launch cannot go on.
__attribute__((noreturn)) void emu_fault(Fault fault, const Thread *thread, Site site);

// Listeners hear each event in the order in which they came. To come or go twice does no harm,
// and one that has changed its members must come again.
void emu_listen(Listener *listener);
void emu_unlisten(Listener *listener);

extern Listener *emu_listeners;

// Emits `access`. While only one listener hears that event, it is the listener's own function.
extern void (*emu_tell_access)(Buffer *buffer, const char *address, size_t bytes, AccessKind kind,
                               Site site);

// What the launch and the thread remember of each access.
static inline void emu_note_access(const Buffer *buffer, AccessKind kind, Site site)
{
    emu_grid.last_site = site;
    if (!is_read(kind))
        emu_thread->last_store = site;
    if (buffer->space < SHARED)
        emu_grid.idle_blocks = 0;
}

#define FOR_EACH_LISTENER(each, event)                                                             \
    for (const Listener *(each) = emu_listeners; each; (each) = (each)->next)                      \
        if ((each)->event)

#define EMIT(event, ...)                                                                           \
    do {                                                                                           \
        FOR_EACH_LISTENER (listener_, event)                                                       \
            listener_->event(__VA_ARGS__);                                                         \
    } while (0)
