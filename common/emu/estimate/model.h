// From counts to times.
//
//     caches.c  finds where each request of a block is served
//     block.c   follows the block's warps, and adds up what they use and wait for
//     kernel.c  works out each limit of one launch, and from them its time
//     call.c    adds the launches, copies and syncs of a call
#pragma once

#include "emu/count/profile.h"

enum { MOST_ARRAYS = 24, DRAM_BURST = 64 };

// The share of L2 that holds data for long: large cards keep a copy in each of its halves.
#define USABLE_L2 0.6

typedef struct {
    double read_sectors, read_lines, write_sectors, write_lines; // between the SM and L2
    double dram_bytes, distinct_bytes;                           // if no other block fetched any
    double dram_waits;                                           // of the slowest warp
    double atomic_turns;

    // Where the first block began, and how far on its neighbours begin, along x, y and z.
    uintptr_t origin;
    double shift[3];
} ArrayUsage;

// Sums over the busy blocks, each times its weight.
typedef struct Usage {
    double blocks;
    double l1_cycles;                    // of the pipe that serves L1 and shared memory
    double port_cycles;                  // of the SM's link to L2
    double local_sectors;                // that stores to local memory send to L2
    double instructions;                 // apart from arithmetic
    double path_cycles;                  // that the slowest warp waits, if L2 has all that L1 lacks
    double longest_path, most_l1_cycles; // of any one block
    unsigned most_warps;                 // of one block, that have work
    unsigned registers;
    double spilled; // the share of a thread's sums that find none
    bool prefetches;
    ArrayUsage arrays[MOST_ARRAYS];
} Usage;

typedef enum {
    DRAM,
    L2,
    L1,
    ARITHMETIC,
    LATENCY,
    ATOMICS,
    BLOCK_LAUNCHES,
    BUS,
    KERNEL_LIMITS,
    FEW_BLOCKS = KERNEL_LIMITS,
    LAUNCHES,
} Limit;

// One launch of a kernel, as it stands in its call.
typedef struct {
    double flops;
    bool fp64;
    double more_blocks, more_rounds; // see EmuWork's `stretch`
    double missing;                  // the share of its arrays that is not in L2 as it starts
} Setting;

typedef struct {
    double ms; // without the cost of launching it
    Limit limit;
    Cost cost; // by which to rank its lines
} KernelTime;

// ---- caches.c ----

typedef enum { NOWHERE, IN_L1, IN_L2, IN_DRAM } Level;

// What one warp has brought into L1 and L2, in the loop at each depth.
typedef struct {
    double lines[DEEPEST_LOOP][2];
} Intake;

void emu_caches_begin(const EmuCard *card, const BlockRun *block);
void emu_caches_next_turn(void); // whenever another warp runs

// Returns the furthest level that the request had to go to.
Level emu_access_global(Intake *intake, const Issued *request);

// The rounds that were left out would have pushed as much more through the caches.
void emu_pass_over_rounds(Intake *intake, size_t depth, double times);

// ---- block.c ----

void emu_add_block(const EmuCard *card, const BlockRun *block);

static inline ArrayUsage *usage_of(const Profile *profile, const Array *array)
{
    return &profile->usage->arrays[array->number % MOST_ARRAYS];
}

// ---- kernel.c ----

typedef struct {
    unsigned blocks;    // that one SM holds at a time
    const char *reason; // what it runs out of
} Occupancy;

// With 0 for registers if they are not known.
Occupancy emu_card_occupancy(const EmuCard *card, const Profile *profile, unsigned registers);

// As the model has it: registers are guessed, and warps with no work leave at once and make room.
unsigned emu_resident_blocks(const EmuCard *card, const Profile *profile);

KernelTime emu_kernel_time(const EmuCard *card, const Profile *profile, Setting setting);

// How many lines of the array the atomics of all the blocks that run at once land on.
double emu_atomic_lines(const EmuCard *card, const Profile *profile, const Array *array);

// ---- call.c ----

const char *emu_limit_name(Limit limit);

// For one launch of a kernel of the call that has just ended.
double emu_share_of_work(const Profile *profile);
KernelTime emu_time_in_call(const Profile *profile);
