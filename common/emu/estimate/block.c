// Runs one block's requests, with its warps taking turns, and follows what each warp waits for.
#include "model.h"
#include <math.h>

enum {
    PREFETCH_DISTANCE = 8, // loads from shared memory, between a global load and its use
    MOST_SUMS = 200,       // that a thread can keep in registers
    SHUFFLE_CYCLES = 15,
    CONSTANT_CYCLES = 2, // for each further address in a request to __constant__ memory
    INSTRUCTION_CYCLES = 3,
    DIVISION = 10,      // instructions, with the divisor's reciprocal worked out before the loop
    LONG_DIVISION = 30, // for 64 bits
    SWAP_CYCLES = 60, // for one turn of the compare-and-swap loop that adds floats in shared memory
};

// A load from L1 costs a little more than one from shared memory.
#define LEAST_GLOBAL_CYCLES 1.3

// nvcc finds registers for only so many loads at a time, so a long run of them waits more than
// once.
#define WAITS_FOR(loads, registers) fmax(1, pow(4.7 * (loads) / (registers), 0.7))

// Loads overlap until something needs their values. Together they make one wait.
typedef struct {
    const Issued *next, *end;
    Instruction *slowest;
    Level level;
    unsigned loads;
    uint32_t window;
    double weight;

    double cycles, dram_waits[MOST_ARRAYS];
    Intake intake;
    unsigned shared_loads; // since a global load, with no barrier between; 0 if there was none
} WarpState;

static const EmuCard *card;
static const BlockRun *block;
static double l1_cycles; // of this block

// ---- One warp's time ----

static void finish_loads(WarpState *warp)
{
    if (warp->level == NOWHERE)
        return;
    double cycles = warp->level == IN_L1 ? card->l1_cycles : card->l2_cycles;
    warp->weight *= WAITS_FOR(warp->loads, block->profile->usage->registers);
    warp->cycles += warp->weight * cycles;
    if (warp->level == IN_DRAM)
        warp->dram_waits[warp->slowest->array->number % MOST_ARRAYS] += warp->weight;
    warp->slowest->costs[WAIT_COST] +=
        warp->weight * block->weight * (warp->level == IN_DRAM ? card->dram_cycles : cycles);
    warp->level = NOWHERE;
    warp->loads = 0;
}

// Whether the request must wait for the loads before it.
static bool needs_loads(const WarpState *warp, const Issued *request)
{
    const Instruction *instruction = request->instruction;
    if (instruction->operation == CONSTANT_LOAD || instruction->operation == OVERHEAD ||
        instruction->operation == MMA || instruction->operation == SHUFFLE)
        return false;
    if (!is_access(instruction) || request->window != warp->window)
        return true;
    bool same_space = instruction->array->shared == warp->slowest->array->shared;
    if (instruction->operation == LOAD)
        return false;
    return same_space && (instruction->array->shared || !(block->profile->traits & EMU_RESTRICT));
}

static void start_load(WarpState *warp, const Issued *request, Level level)
{
    Instruction *instruction = request->instruction;
    if (warp->level != NOWHERE && warp->slowest->array->shared && !instruction->array->shared)
        warp->loads = 0;
    if (level > warp->level ||
        (level == warp->level && instruction->array->bytes > warp->slowest->array->bytes)) {
        warp->level = level;
        warp->slowest = instruction;
    }
    warp->loads += instruction->array->shared == warp->slowest->array->shared;
    warp->window = request->window;
    warp->weight = request->weight;
}

// Lanes on one address take turns. Floats are added in a loop that fails and tries again while
// other warps are at the same address.
static double shared_atomic_cycles(WarpState *warp, const Issued *request)
{
    if (!(block->profile->traits & EMU_FLOAT_ATOMICS))
        return request->turns + request->wavefronts;
    double rivals = request->instruction->offsets ? 1 : block->warp_count;
    warp->cycles += request->weight * request->turns * rivals * SWAP_CYCLES;
    return request->turns * fmax(3.6, 1.4 * rivals);
}

// L1 serves a load from local memory, but a store goes on to L2.
static double use_local_memory(WarpState *warp, const Issued *request)
{
    bool loads = request->bytes & EMU_LOCAL_LOAD, stores = request->bytes & EMU_LOCAL_STORE;
    double sectors = stores * request->weight * block->weight * LINE_BYTES / SECTOR_BYTES;
    block->profile->usage->local_sectors += sectors;
    block->profile->usage->port_cycles += sectors;
    request->instruction->costs[L2_COST] += sectors * SECTOR_BYTES;
    warp->cycles += loads * request->weight * card->l1_cycles;
    return (loads + stores) * LEAST_GLOBAL_CYCLES;
}

// Returns the cycles of the SM's pipe to L1 and shared memory that the request takes.
static double issue(WarpState *warp, const Issued *request)
{
    const Instruction *instruction = request->instruction;
    double least = emu_warp_size / card->load_units;
    switch (instruction->operation) {
    case LOOP_CUT:
        emu_pass_over_rounds(&warp->intake, request->address, request->weight);
        return 0;
    case MMA:
    case WARP_BARRIER:
        return 0;
    case CONSTANT_LOAD:
        return request->turns * CONSTANT_CYCLES;
    case OVERHEAD:
        return least * use_local_memory(warp, request);
    case SHUFFLE:
        warp->cycles += request->weight * SHUFFLE_CYCLES;
        return least;
    case BARRIER:
    case GRID_BARRIER:
        warp->cycles += request->weight * (15 + 2 * block->warp_count);
        return 0;
    default:
        break;
    }
    Level level = instruction->array->shared ? IN_L1 : emu_access_global(&warp->intake, request);
    if (instruction->operation == LOAD)
        start_load(warp, request, level);
    if (instruction->operation == LOAD && !instruction->array->shared &&
        block->profile->traits & EMU_ASYNC_COPIES)
        return 0;                    // the copy's store counts
    if (!instruction->array->shared) // L1 looks up four lines in a cycle
        return fmax(fmax(request->wavefronts, request->line_count / 4.0),
                    least * LEAST_GLOBAL_CYCLES);
    return instruction->operation == ATOMIC ? shared_atomic_cycles(warp, request)
                                            : fmax(request->wavefronts, least);
}

// A kernel that loads the next tile before it works on this one waits for nothing in between.
static void note_prefetching(WarpState *warp, const Instruction *instruction)
{
    if (instruction->operation >= BARRIER)
        warp->shared_loads = 0;
    else if (instruction->operation == LOAD)
        warp->shared_loads =
            is_global(instruction) ? 1 : warp->shared_loads + (warp->shared_loads > 0);
    else if (instruction->operation == STORE && !is_global(instruction))
        block->profile->usage->prefetches |= warp->shared_loads > PREFETCH_DISTANCE;
}

static double instructions_in(const Issued *request)
{
    Operation operation = request->instruction->operation;
    if (operation == OVERHEAD && request->bytes >= EMU_DIVISION)
        return request->bytes == EMU_DIVISION ? DIVISION : LONG_DIVISION;
    return operation == LOOP_CUT             ? 0
           : is_global(request->instruction) ? 2
                                             : 1.25; // with its address
}

// Until it has to wait.
static void run_warp(WarpState *warp)
{
    emu_caches_next_turn();
    for (const Issued *first = warp->next; warp->next < warp->end; warp->next++) {
        const Issued *request = warp->next;
        Instruction *instruction = request->instruction;
        if (instruction->operation == LOOP_CUT
                ? request != first
                : warp->level != NOWHERE && needs_loads(warp, request))
            break;
        double cycles = request->weight * issue(warp, request);
        double instructions = request->weight * instructions_in(request);
        l1_cycles += cycles;
        warp->cycles += fmax(cycles, INSTRUCTION_CYCLES * instructions);
        instruction->costs[L1_COST] += block->weight * cycles;
        block->profile->usage->instructions += block->weight * instructions;
        note_prefetching(warp, instruction);
    }
    finish_loads(warp);
}

// ---- The block ----

// A thread that ends by storing many words has held them all in registers, and their inputs too.
static void guess_registers(Usage *usage)
{
    unsigned words = 0;
    for (const Issued *each = block->requests; each < block->requests + block->starts[1]; each++) {
        if (each->instruction->operation == LOAD && !is_global(each->instruction))
            words = 0;
        else if (is_global(each->instruction))
            words = each->instruction->operation == LOAD ? 0 : words + each->bytes / 4u;
    }
    usage->registers =
        (unsigned)fmax(usage->registers, words <= 4 ? 32 : fmin(255, 32 + 1.4 * words));
    usage->spilled = fmax(usage->spilled, 1 - MOST_SUMS / fmax(1, words));
}

static void note_shifts(void)
{
    const unsigned index[] = {block->index.x, block->index.y, block->index.z};
    int axes = (index[0] > 0) + (index[1] > 0) + (index[2] > 0);
    bool seen[MOST_ARRAYS] = {false};
    for (const Issued *each = block->requests; each < block->requests + block->request_count;
         each++) {
        const Array *array = each->instruction->array;
        if (!is_global(each->instruction) || seen[array->number % MOST_ARRAYS])
            continue;
        seen[array->number % MOST_ARRAYS] = true;
        ArrayUsage *usage = usage_of(block->profile, array);
        if (axes == 0)
            usage->origin = each->address;
        for (int axis = 0; axis < 3 && axes == 1; axis++)
            if (index[axis] > 0)
                usage->shift[axis] =
                    fmax(usage->shift[axis],
                         fabs((double)each->address - (double)usage->origin) / index[axis]);
    }
}

static double whole_wait(const WarpState *warp)
{
    double cycles = warp->cycles;
    for (int i = 0; i < MOST_ARRAYS; i++)
        cycles += warp->dram_waits[i] * (card->dram_cycles - card->l2_cycles);
    return cycles;
}

void emu_add_block(const EmuCard *for_card, const BlockRun *run)
{
    card = for_card;
    block = run;
    Profile *profile = block->profile;
    if (!profile->usage)
        profile->usage = emu_zeroed(1, sizeof(Usage));
    Usage *usage = profile->usage;
    guess_registers(usage);
    unsigned working = 0;
    for (unsigned w = 0; w < block->warp_count; w++)
        working += block->starts[w + 1] > block->starts[w];
    usage->most_warps = MAX(usage->most_warps, working);
    usage->prefetches |= (profile->traits & EMU_ASYNC_COPIES) != 0;
    note_shifts();
    emu_caches_begin(card, block);
    l1_cycles = 0;

    WarpState warps[MAX_WARPS_PER_BLOCK] = {0}, *end = warps + block->warp_count, *slowest = warps;
    for (unsigned w = 0; w < block->warp_count; w++) {
        warps[w].next = block->requests + block->starts[w];
        warps[w].end = block->requests + block->starts[w + 1];
    }
    for (bool running = true; running;) {
        running = false;
        for (WarpState *warp = warps; warp < end; warp++) {
            run_warp(warp);
            running |= warp->next < warp->end;
        }
    }

    for (WarpState *warp = warps; warp < end; warp++)
        slowest = whole_wait(warp) > whole_wait(slowest) ? warp : slowest;
    usage->blocks += block->weight;
    usage->l1_cycles += block->weight * l1_cycles;
    usage->path_cycles += block->weight * slowest->cycles;
    usage->longest_path = fmax(usage->longest_path, slowest->cycles);
    usage->most_l1_cycles = fmax(usage->most_l1_cycles, l1_cycles);
    for (int i = 0; i < MOST_ARRAYS; i++)
        usage->arrays[i].dram_waits += block->weight * slowest->dram_waits[i];
}
