// The launch that is running. One thread runs at a time, the lowest-numbered one that can, until it
// ends or must wait; so every run of a program is the same.
#pragma once

#include "buffer.h"
#include "fiber.h"
#include <emu/calls.h>
#include <emu/loops.h>

// ---- device.c: the pretended card, by default a small Turing with Hopper's shared memory ----

enum {
    MAX_WARP_SIZE = 64,
    MAX_WARPS_PER_BLOCK = 32,
    MAX_THREADS_PER_BLOCK = 1024,
    MAX_BLOCK_DEPTH = 64,
    MAX_GRID_HEIGHT = 65535,
    MAX_RESIDENT_BLOCKS = 48,
    SHARED_PER_BLOCK = 48 * 1024,
    MAX_SHARED_PER_BLOCK = 227 * 1024, // for a kernel that opts in
};

// Between launches, a caller may change it for another card.
typedef struct {
    unsigned sm_count, threads_per_sm, blocks_per_sm;
    size_t shared_per_sm;
    size_t capacity;  // 0 for as much as this machine can hold with the checks' records
    bool lazy_memory; // new allocations are zeros that cost nothing until touched: no records
} EmuDevice;

extern EmuDevice emu_device;
extern unsigned emu_warp_size; // from EMU_WARP

// After a kernel fails on a GPU, every later call returns its error. cudaSuccess until then.
extern cudaError_t emu_sticky_error;

// How many such blocks one SM holds at a time.
unsigned emu_occupancy(unsigned threads, size_t shared_bytes);

// How much device memory there is.
size_t emu_capacity(void);

// ---- Threads, blocks and the grid ----

// A bit for each lane of a warp.
typedef uint64_t Lanes;

typedef enum {
    RUNNABLE,
    IN_WARP_CALL,
    IN_TILE_CALL,
    AT_BARRIER,
    AT_GRID_BARRIER,
    AT_SPLIT_BARRIER, // a cuda::barrier
    FINISHED
} ThreadState;

// How a thread's function ended, as far as can be told since it last met other threads.
typedef enum { AT_LAST_BRACE, BY_RETURN, BY_OUTERMOST_RETURN } Leaving;

typedef struct Thread {
    struct Block *block;
    Fiber *fiber; // NULL until it starts
    uint3 index;
    unsigned rank, warp, lane; // in its block
    uint32_t id;               // in the grid
    ThreadState state;
    bool entered; // has reached the kernel's first statement
    Leaving leaving;
    Site site;                       // where it waits, or returned
    Site last_store, last_warp_call; // 0 if there has been none

    // The call that it waits in. A tile's has the tile's size for a mask.
    EmuWarpCall call;
    unsigned source;
    Lanes mask;
    uint64_t value, result;

    unsigned copies_in_flight, copy_groups; // asynchronous copies, and commits of them

    unsigned polls; // atomics and volatile reads: it may be spinning
    const void *polled;
    uint32_t polled_bytes, polled_value;
} Thread;

typedef struct {
    Lanes live, ready, paused, calling;
} Warp;

typedef struct Block {
    uint64_t serial; // unique in the whole run; 0 for an empty slot
    unsigned slot;
    uint3 index;
    uint32_t rank, first_id;
    Thread *threads;
    Warp warps[MAX_WARPS_PER_BLOCK];
    unsigned ready_warps, live;

    unsigned at_barrier, at_grid_barrier, votes, last_votes;
    const Thread *last_leaver[3]; // by Leaving
} Block;

// What to run: every block, or with a limit only so many from the first.
typedef struct {
    EmuConfig config;
    bool cooperative;
    void (*call)(void *);
    void *closure;
    uint64_t first_block, block_limit;
} Launch;

typedef struct {
    EmuConfig config;
    bool cooperative;
    bool stopping; // a listener is about to abandon it
    uint64_t serial;
    const char *name;   // NULL until the first thread enters the kernel
    const void *kernel; // likewise
    Site kernel_site;
    unsigned traits; // a sum of EmuTraits
    unsigned block_size, warp_count;
    uint64_t block_count, next_block, end_block, blocks_started;
    uint64_t idle_blocks; // started since a thread last touched global memory
    unsigned slot_count;  // how many blocks can be resident
    Block *slots[MAX_RESIDENT_BLOCKS];
    uint64_t at_grid_barrier;   // blocks
    size_t static_shared_bytes; // of the arrays used so far
    bool opted_in;              // to more shared memory than the usual limit

    Range thread_locals; // of the host's thread that launched it
    uint64_t steps;      // plain loads and stores so far
    uint64_t own_steps;  // and those of threads' own arrays, which are far cheaper
    uint64_t waits;
    Site last_site;      // of any thread's last access, loop or meeting
    uint64_t vain_polls; // since anything else happened
    uint64_t steps_at_last_poll;
} Grid;

enum { OWN_STEPS_A_STEP = 16 };

// What has run so far, in a unit of the emulator's time that is the same on every run.
static inline uint64_t steps_of(const Grid *grid)
{
    return grid->blocks_started * grid->block_size + grid->waits + grid->steps +
           grid->own_steps / OWN_STEPS_A_STEP;
}

extern Grid emu_grid;

// NULL outside a launch, and in the host's other threads.
extern _Thread_local Thread *emu_thread __attribute__((tls_model("local-exec")));

// What a shuffle takes from a lane that has no part in it, which CUDA leaves undefined.
extern uint64_t emu_absent_lane_value;

static inline double volume(dim3 size)
{
    return (double)size.x * size.y * size.z;
}

// Of the thread or the block that is so far along in a block or a grid of that size.
static inline uint3 index_at(uint64_t rank, dim3 size)
{
    return (uint3){(unsigned)(rank % size.x), (unsigned)(rank / size.x % size.y),
                   (unsigned)(rank / size.x / size.y)};
}

static inline Warp *warp_of(const Thread *thread)
{
    return &thread->block->warps[thread->warp];
}

// The first thread of its warp.
static inline Thread *lanes_beside(const Thread *thread)
{
    return &thread->block->threads[thread->rank - thread->lane];
}

static inline Lanes lane_bit(unsigned lane)
{
    return (Lanes)1 << lane;
}

static inline Lanes first_lanes(unsigned count)
{
    return count < MAX_WARP_SIZE ? lane_bit(count) - 1 : ~(Lanes)0;
}

static inline unsigned first_lane(Lanes lanes)
{
    return (unsigned)__builtin_ctzll(lanes);
}

// The running thread, for a function that only device code may call.
#define DEVICE_THREAD (emu_thread ? emu_thread : emu_called_on_host(DEVICE_SITE))
__attribute__((noreturn)) Thread *emu_called_on_host(Site site);

#define FOR_EACH_LANE(lane, mask)                                                                  \
    for (Lanes rest_##lane = (mask); rest_##lane; rest_##lane = 0)                                 \
        for (unsigned(lane) = 0; rest_##lane && ((lane) = first_lane(rest_##lane), true);          \
             rest_##lane &= rest_##lane - 1)

// ---- scheduler.c ----

cudaError_t emu_run_grid(const Launch *launch);

// Stops the launch where it is. emu_run_grid returns the error.
__attribute__((noreturn)) void emu_abandon(cudaError_t error);

// The running thread has come to a meeting; and runs other threads until it has been woken.
void emu_arrive(ThreadState state, Site site);
uint64_t emu_wait(void); // returns its `result`
void emu_wake(Block *block, unsigned warp, Lanes lanes);

// For what may be part of a spin loop: now and then lets other threads run, and notices when all of
// them spin for ever.
void emu_poll(const void *address, size_t bytes);

// ---- access.c: loads, stores and atomics ----

typedef enum {
    READ,
    VOLATILE_READ,
    WRITE,
    VOLATILE_WRITE,
    ASYNC_WRITE,   // by a copy that its thread has yet to wait for
    ATOMIC_UPDATE, // these four are in EmuAtomic's order
    ATOMIC_EXCHANGE,
    ATOMIC_COMPARE,
    ATOMIC_EXTREME,
    BLOCK_ATOMIC, // atomic only among the threads of one block
} AccessKind;

static inline bool is_read(AccessKind kind)
{
    return kind <= VOLATILE_READ;
}

static inline bool is_atomic(AccessKind kind)
{
    return kind >= ATOMIC_UPDATE;
}

static inline bool is_store(AccessKind kind)
{
    return !is_read(kind) && !is_atomic(kind);
}

static inline const char *verb_for(AccessKind kind)
{
    return is_read(kind) ? "read" : is_atomic(kind) ? "atomically updated" : "wrote";
}

// Reports an access that is about to happen: a kernel's, to anything but its own stack and the
// program's constants, or the host's, to the arena.
void emu_access(const void *address, size_t bytes, AccessKind kind, Site site);

// Whether a warp's lanes take turns at each volatile access, and so keep in step as old code
// expects.
extern bool emu_volatile_lockstep;

// ---- shared.c: whose bytes a shared array holds ----

// Puts the running block's contents into a shared buffer.
void emu_enter_shared(Buffer *buffer);

static inline bool emu_has_entered(const Buffer *buffer)
{
    return buffer->space < SHARED || buffer->shadow->owner == emu_thread->block->serial;
}

// Comes before any use of a buffer by the running thread.
static inline void emu_enter(Buffer *buffer)
{
    if (!emu_has_entered(buffer))
        emu_enter_shared(buffer);
}

// A program built with --fast reports no loads or stores, so the scheduler swaps all the arrays
// whenever it changes block.
extern bool emu_accesses_unseen;
void emu_enter_all_shared(const Block *block);

// ---- async.c: copies that are in flight ----

typedef struct {
    char *to;
    unsigned bytes, group;
    Site site;
} AsyncCopy;

// Takes one of the running thread's uncommitted copies, for a barrier to wait for. False if it has
// none.
bool emu_async_take(AsyncCopy *copy);

// ---- barrier.c and warp.c ----

// What a thread's `value` points to while it waits in an EMU_COLLECTIVE call.
typedef struct {
    const char *name;
    void (*apply)(void *const operands[]);
    void *operands;
} Collective;

static inline const Collective *collective_of(const Thread *thread)
{
    return (const Collective *)thread->value; // NOLINT(performance-no-int-to-ptr)
}

// Let those go on who wait for nobody, now that a thread has arrived or finished.
void emu_release_if_complete(Block *block);
void emu_warp_forget(Thread *finished);

// For a block none of whose threads can run. Completes a warp call with the lanes that came, if
// there is one.
bool emu_warp_unblock(Block *block);

// ---- names.c: how messages name threads, buffers and elements. Each name is an emu_text. ----

// "thread 104 of block 3", and "thread 104" where the block goes without saying.
const char *emu_thread_name(uint32_t id);
const char *emu_neighbour_name(uint32_t id);
const char *emu_running_name(void);

const char *emu_buffer_name(Buffer *buffer);

// "a[1000]" or "tile[3][4]", for an access of that many bytes.
const char *emu_element_name(Buffer *buffer, const void *address, size_t bytes);

// "1000 elements" or "16 × 17 elements".
const char *emu_buffer_extent(const Buffer *buffer, size_t access_bytes);
