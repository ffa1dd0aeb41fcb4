// What has been counted of each kernel. A block's accesses go through these steps:
//
//     sample.c    chooses the blocks to follow, and the weight of each
//     queue.c     keeps a block that runs alone to its share of a work queue
//     trace.c     records their threads' accesses, and cuts long loops short
//     lockstep.c  puts a warp's lanes back in step, to make requests
//     compiler.c  drops and merges requests, as nvcc would
//     requests.c  counts what each one costs
#pragma once

#include "emu/estimate.h"
#include "emu/run/events.h"

enum { SECTOR_BYTES = 32, LINE_BYTES = 128, BANKS = 32, BANK_BYTES = 4, WIDEST_ACCESS = 16 };
enum { DEEPEST_LOOP = 12, MOST_STREAMS = 32 };

typedef enum {
    LOAD,
    STORE,
    ATOMIC,
    CONSTANT_LOAD, // through a cache of its own
    OVERHEAD,      // see EmuOverhead
    MMA,
    LOOP_CUT, // marks where rounds were left out
    SHUFFLE,  // or a vote
    WARP_BARRIER,
    BARRIER,
    GRID_BARRIER,
} Operation;

// A buffer, as one kernel uses it.
typedef struct Array {
    const Buffer *buffer; // only to know it by: it may have been freed
    char name[sizeof((Buffer *)0)->name];
    uintptr_t start;
    size_t bytes, row_bytes, element_bytes; // the last two are 0 where unknown
    bool shared, dynamic, on_host;
    unsigned number; // among its kernel's arrays
    struct Array *next;
} Array;

// What the estimate lays to an instruction: its use of L1, its use of L2 and DRAM, and its waits.
typedef enum { L1_COST, L2_COST, WAIT_COST, COSTS } Cost;

// One warp's execution of an instruction.
typedef struct {
    struct Instruction *instruction;
    Lanes lanes;
    uintptr_t addresses[MAX_WARP_SIZE]; // by lane
    uint32_t bytes, window;             // see Step
    double weight;
} Request;

// One operation in the source, on one array if it is an access. Its counts are sums over the
// launches that were counted.
typedef struct Instruction {
    Site site;
    Operation operation;
    bool is_volatile;
    Array *array;
    unsigned position;      // in the order of execution
    uint64_t block, thread; // the last ones to be seen executing it
    uintptr_t origin;       // where the first thread of that block began
    uintptr_t offsets; // of the other threads from there, ORed: the alignment that nvcc can see

    EmuTraffic traffic;
    double idle_lanes; // that have work, but sat out a request: divergence
    double turns;      // of an atomic: the most lanes of each request that are on one address
    double costs[COSTS];
    Request worst; // in shared memory, with the most bank conflicts
    unsigned worst_conflicts;

    struct Profile *profile;
    struct Instruction *next, *same_site;
} Instruction;

// One kernel's launches with one shape.
typedef struct Profile {
    const void *kernel;
    Site kernel_site;
    const char *name;
    EmuConfig config;
    unsigned traits, block_size, array_count;
    size_t shared_bytes;
    double launches, counted;
    cudaStream_t streams[MOST_STREAMS]; // that it was launched in
    unsigned stream_count;
    dim3 busy_grid; // the blocks beyond it touch no global memory

    double busy_blocks, busy_threads, accesses, tensor_flops;        // sums, like the above
    double longest_chain, busiest_thread_bytes, busiest_block_bytes; // the greatest seen
    Instruction *instructions;                                       // by position
    Array *arrays;
    struct Usage *usage; // the estimate's, in one allocation
    struct Profile *next;
} Profile;

// A request as the memory system sees it.
typedef struct {
    Instruction *instruction;
    double weight;     // how many it stands for in its block; for a LOOP_CUT, see Step
    uintptr_t address; // the lowest; for a LOOP_CUT, how many loops lie round it
    uint32_t window, first_line;
    uint8_t line_count, bytes, wavefronts, turns;
} Issued;

typedef struct {
    uintptr_t number; // its address over LINE_BYTES
    unsigned sectors; // a mask
} Line;

// All that one block asked for. Warp w's requests run from starts[w] to starts[w + 1].
typedef struct {
    Profile *profile;
    uint3 index;
    double weight; // how many blocks it stands for
    Issued *requests;
    Line *lines;
    size_t starts[MAX_WARPS_PER_BLOCK + 1], request_count, line_count;
    unsigned warp_count;
} BlockRun;

// ---- profile.c ----

extern Profile *emu_profiles;

Profile *emu_profile_of_running_launch(void);
void emu_add_launch(Profile *profile, cudaStream_t stream);
void emu_forget_profiles(void);

// NULL if there is none yet.
Instruction *emu_find_instruction(const Profile *profile, Site site, Operation operation,
                                  const Buffer *buffer);
Instruction *emu_add_instruction(Profile *profile, Instruction **place, Site site,
                                 Operation operation, Buffer *buffer);

bool emu_same_line(const Instruction *a, const Instruction *b);
void emu_add_traffic(EmuTraffic *sum, const EmuTraffic *more, double times);
EmuTraffic emu_traffic_of(const Profile *profile, Operation operation); // summed

// ---- sample.c ----

// Counts every launch from now on, and hands on each block that it has followed.
void emu_count_begin(void (*take)(const BlockRun *block));

// Returns why the counts are worthless, or NULL.
const char *emu_count_end(void);

// Whether launches run only in part: see emu_sample_on.
extern bool emu_sampling;

// ---- requests.c ----

// How many lanes one pass through the banks can serve.
unsigned emu_lanes_served(const Request *request);

// The passes through the banks that a request takes, and how many of them are conflicts.
unsigned emu_wavefronts(const Request *request, unsigned *conflicts);

static inline bool is_access(const Instruction *instruction)
{
    return instruction->operation <= ATOMIC;
}

static inline bool is_global(const Instruction *instruction)
{
    return is_access(instruction) && !instruction->array->shared;
}
