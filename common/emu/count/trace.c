// Records what each thread of a block does. Of a long loop it records the first rounds only: half
// of them stand for themselves, as the caches warm up, and the other half for all the rest.
#include "trace.h"
#include <stdlib.h>

enum { STEPS_A_BLOCK = 1 << 21, BUDGET_IF_UNROLLED = 4096, FEWEST_ROUNDS_LENT = 1024 };
enum { MOST_FLAGS = 16 }; // that a thread waits for at once

// A thread that walks along a row comes to a new line only after so many rounds.
enum { ROUNDS_A_LINE = LINE_BYTES / sizeof(float) };

// nvcc unrolls a loop by itself only if a round spends so little, and then only so many rounds.
enum { SMALL_ROUND = 64, MOST_ROUNDS_UNROLLED = 32 };

typedef struct {
    Site site;
    uint64_t rounds, spent_before, breaks_before;
    size_t second_half; // where it starts in the trace
    double lost_before; // the second half
} Loop;

typedef struct {
    Trace trace;
    uint64_t spent;  // accesses and rounds
    uint64_t breaks; // barriers and cut loops
    double lost;     // steps for which the trace had no room
    uint32_t window;
    unsigned depth, cut_depth; // nothing is recorded inside a loop that has been cut
    Loop loops[DEEPEST_LOOP];
} Recorder;

// Threads that meet at a barrier inside a loop must all leave out the same rounds. A long loop that
// cannot skip them is run by one lane of each warp, which lends the others its count.
static struct Cut {
    uint64_t launch, rounds_begun, limit;
    uint64_t lent_rounds; // or 0
    unsigned lender;
} cuts[1 << SITE_BITS];

static uint64_t launch_serial, loop_budget;
static Recorder *recorders[MAX_RESIDENT_BLOCKS]; // by slot and thread; NULL if not followed

void emu_trace_new_launch(uint64_t budget)
{
    launch_serial++;
    loop_budget = budget;
}

void emu_trace_block(Block *block)
{
    recorders[block->slot] = emu_zeroed(emu_grid.block_size, sizeof(Recorder));
}

bool emu_is_traced(const Block *block)
{
    return recorders[block->slot];
}

const Trace *emu_trace_of(const Block *block, unsigned rank)
{
    return &recorders[block->slot][rank].trace;
}

void emu_trace_forget(unsigned slot)
{
    for (unsigned rank = 0; recorders[slot] && rank < emu_grid.block_size; rank++)
        free(recorders[slot][rank].trace.steps);
    free(recorders[slot]);
    recorders[slot] = NULL;
}

static void forget_all(void)
{
    for (unsigned slot = 0; slot < emu_grid.slot_count; slot++)
        emu_trace_forget(slot);
}

static Recorder *running_recorder(void)
{
    Recorder *block = recorders[emu_thread->block->slot];
    return block ? block + emu_thread->rank : NULL;
}

// ---- Steps ----

// A new instruction goes after this thread's last, or else before another lane's first. That puts
// them in the order of the program's flow, wherever the compiler laid out the code.
static Instruction **place_for_new(Profile *profile, const Recorder *own)
{
    if (own->trace.count)
        return &own->trace.steps[own->trace.count - 1].instruction->next;
    const Instruction *before = NULL;
    for (const Recorder *lane = own - emu_thread->lane; lane < own && !before; lane++)
        before = lane->trace.count ? lane->trace.steps->instruction : NULL;
    Instruction **link = &profile->instructions;
    while (*link != before)
        link = &(*link)->next;
    return link;
}

// Returns NULL if the step is not recorded.
static Instruction *record(Operation operation, Site site, Buffer *buffer, uintptr_t address,
                           size_t bytes)
{
    Recorder *own = running_recorder();
    if (!own || own->cut_depth)
        return NULL;
    Trace *trace = &own->trace;
    own->spent++;
    own->breaks += operation == LOOP_CUT || operation >= BARRIER;
    bool is_result = operation == STORE && buffer->space < SHARED; // these tell of its registers
    if (trace->count * emu_grid.block_size >= STEPS_A_BLOCK + (is_result ? STEPS_A_BLOCK / 8 : 0)) {
        own->lost++;
        return NULL;
    }
    Profile *profile = emu_profile_of_running_launch();
    Instruction *instruction = emu_find_instruction(profile, site, operation, buffer);
    if (!instruction)
        instruction =
            emu_add_instruction(profile, place_for_new(profile, own), site, operation, buffer);

    MAKE_ROOM(trace->steps, trace->count, trace->room);
    uint64_t rounds = 0;
    for (unsigned depth = 0; operation < MMA && depth < own->depth && depth < DEEPEST_LOOP; depth++)
        rounds = rounds << 16 | (uint16_t)own->loops[depth].rounds;
    trace->steps[trace->count++] =
        (Step){address, instruction, 1, (uint32_t)bytes, own->window, rounds};
    return instruction;
}

static void scale_from(Trace *trace, size_t first, double times)
{
    for (size_t i = first; i < trace->count; i++)
        trace->steps[i].weight *= times;
}

// How often a thread polls a flag depends on the order in which the emulator runs the blocks.
static bool polls_again(const char *address)
{
    const Recorder *own = running_recorder();
    for (size_t i = own ? own->trace.count : 0; i-- > 0 && own->trace.count - i <= MOST_FLAGS;) {
        const Step *step = &own->trace.steps[i];
        if (step->instruction->operation != LOAD || step->address == (uintptr_t)address)
            return step->instruction->operation == LOAD;
    }
    return false;
}

// A struct or a memcpy moves in pieces.
static void record_access(Buffer *buffer, const char *address, size_t bytes, AccessKind kind,
                          Site site)
{
    if (buffer->space == CONSTANT)
        record(CONSTANT_LOAD, site, NULL, (uintptr_t)address, bytes);
    if (kind == VOLATILE_READ && buffer->space < CONSTANT && polls_again(address))
        return;
    Operation operation = is_read(kind) ? LOAD : is_atomic(kind) ? ATOMIC : STORE;
    size_t alignment = bytes | (uintptr_t)address | WIDEST_ACCESS, piece = alignment & -alignment;
    for (size_t done = 0; done < bytes && buffer->space != CONSTANT; done += piece) {
        Instruction *instruction =
            record(operation, site, buffer, (uintptr_t)address + done, piece);
        if (instruction)
            instruction->is_volatile = kind == VOLATILE_READ || kind == VOLATILE_WRITE;
    }
    if (kind == ASYNC_WRITE)
        emu_kernel_has(EMU_ASYNC_COPIES);
}

static void record_meeting(Thread *thread)
{
    if (thread->state == AT_GRID_BARRIER)
        record(GRID_BARRIER, thread->site, NULL, 0, 0);
    else if (thread->state == AT_BARRIER || thread->state == IN_TILE_CALL)
        record(BARRIER, thread->site, NULL, 0, 0);
    else if (thread->state == IN_WARP_CALL && thread->call < EMU_ACTIVE_MASK)
        record(thread->call == EMU_SYNC_WARP ? WARP_BARRIER : SHUFFLE, thread->site, NULL, 0, 0);
}

static void record_product(unsigned flops, Site site)
{
    record(MMA, site, NULL, 0, flops);
}

static void record_overhead(unsigned kinds, Site site)
{
    record(OVERHEAD, site, NULL, 0, kinds);
}

// What was recorded also stands for what found no room.
static void end_thread(Thread *thread)
{
    (void)thread;
    Recorder *own = running_recorder();
    if (!own || own->lost == 0)
        return;
    double recorded = 0;
    for (size_t i = 0; i < own->trace.count; i++)
        recorded += own->trace.steps[i].weight;
    scale_from(&own->trace, 0, 1 + own->lost / recorded);
}

// ---- Loops ----

// NULL if the thread's innermost loop is not one to follow.
static Loop *innermost(Recorder *own)
{
    bool follows =
        own && own->depth <= DEEPEST_LOOP && (!own->cut_depth || own->cut_depth == own->depth);
    return follows ? &own->loops[own->depth - 1] : NULL;
}

static void begin_loop(Site site)
{
    Recorder *own = running_recorder();
    if (!own)
        return;
    own->depth++;
    Loop *loop = innermost(own);
    if (loop)
        *loop = (Loop){.site = site, .spent_before = own->spent, .breaks_before = own->breaks};
    if (cuts[site].launch != launch_serial)
        cuts[site] = (struct Cut){launch_serial, .limit = UINT64_MAX};
    if (cuts[site].lender == emu_thread->rank)
        cuts[site].lent_rounds = 0;
}

// Only the first thread to reach a round may make that round the limit.
static void consider_cutting(const Recorder *own, const Loop *loop, unsigned unrolling)
{
    uint64_t budget = loop_budget, round = loop->rounds;
    if (unrolling >= EMU_UNROLLED_IF_SMALL && round < 2 * MOST_ROUNDS_UNROLLED)
        budget += BUDGET_IF_UNROLLED;
    else if (own->breaks == loop->breaks_before && round < ROUNDS_A_LINE)
        budget *= 4;
    if (round <= cuts[loop->site].rounds_begun)
        return;
    cuts[loop->site].rounds_begun = round;
    if (round >= 2 && own->spent - loop->spent_before >= budget)
        cuts[loop->site].limit = round;
}

static bool starts_window(const Recorder *own, const Loop *loop, unsigned unrolling)
{
    uint64_t round = loop->rounds;
    if (round == 0 || unrolling == EMU_UNROLLED_WHOLE)
        return unrolling < EMU_UNROLLED_IF_SMALL;
    return own->spent - loop->spent_before > round * SMALL_ROUND ||
           round % MIN(unrolling, MOST_ROUNDS_UNROLLED) == 0;
}

static uint64_t rounds_lent(Site site)
{
    return cuts[site].lender / emu_warp_size == emu_thread->rank / emu_warp_size
               ? cuts[site].lent_rounds
               : 0;
}

static bool begin_round(unsigned unrolling, bool can_skip)
{
    Recorder *own = running_recorder();
    Loop *loop = innermost(own);
    if (!loop) // to count a queue's remaining rounds, their work need not be done
        return own && own->cut_depth && can_skip && emu_sampling && emu_has_queue();
    uint64_t round = loop->rounds;
    if (!own->cut_depth && (round & (round - 1)) == 0) {
        consider_cutting(own, loop, unrolling);
        if (round == cuts[loop->site].limit)
            own->cut_depth = own->depth;
        else
            loop->second_half = own->trace.count, loop->lost_before = own->lost;
    }
    if (own->cut_depth && emu_sampling && (can_skip || rounds_lent(loop->site) > round)) {
        loop->rounds = can_skip ? round : rounds_lent(loop->site);
        return true;
    }
    own->window += starts_window(own, loop, unrolling);
    own->spent += !own->cut_depth;
    loop->rounds++;
    return false;
}

static void end_loop(uint64_t skipped)
{
    Recorder *own = running_recorder();
    const Loop *loop = innermost(own);
    if (loop && own->cut_depth) {
        if (loop->rounds >= FEWEST_ROUNDS_LENT && !rounds_lent(loop->site)) {
            cuts[loop->site].lent_rounds = loop->rounds;
            cuts[loop->site].lender = emu_thread->rank;
        }
        double rounds = (double)(loop->rounds + skipped), half = (double)cuts[loop->site].limit / 2;
        scale_from(&own->trace, loop->second_half, (rounds - half) / half);
        own->lost += (own->lost - loop->lost_before) * (rounds / half - 2);
        own->cut_depth = 0;
        record(LOOP_CUT, loop->site, NULL, own->depth - 1, (size_t)(rounds / (2 * half)));
        own->window++;
    }
    if (own)
        own->depth--;
}

Listener emu_tracer = {.access = record_access,
                       .thread_waits = record_meeting,
                       .tensor_product = record_product,
                       .overhead = record_overhead,
                       .thread_ends = end_thread,
                       .loop_begins = begin_loop,
                       .round_begins = begin_round,
                       .loop_ends = end_loop,
                       .launch_ends = forget_all};
