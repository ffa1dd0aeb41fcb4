// What one request costs: its sectors and lines in global memory, and its passes through the banks.
#include "trace.h"
#include <math.h>

static BlockRun run;
static size_t request_room, line_room;

// Of the warp in hand.
static Lanes working; // lanes that touch any memory
static double lane_bytes[MAX_WARP_SIZE], lane_accesses[MAX_WARP_SIZE];

// ---- Banks ----

// The most different words that these lanes want from one bank. Accesses are aligned, so a wide
// one's first bank tells all.
static unsigned passes_for(const Request *request, Lanes lanes)
{
    uintptr_t words[BANKS][BANKS];
    unsigned counts[BANKS] = {0}, most = 0;
    FOR_EACH_LANE (lane, lanes) {
        uintptr_t word = request->addresses[lane] / BANK_BYTES;
        unsigned bank = word % BANKS, i = 0;
        while (i < counts[bank] && words[bank][i] != word)
            i++;
        if (i == counts[bank])
            words[bank][counts[bank]++] = word;
        most = MAX(most, counts[bank]);
    }
    return most;
}

static bool lanes_pair_up(const Request *request, unsigned distance)
{
    FOR_EACH_LANE (lane, request->lanes)
        if (request->lanes & lane_bit(lane ^ distance) &&
            request->addresses[lane] != request->addresses[lane ^ distance])
            return false;
    return true;
}

// A pass carries 128 bytes, so it serves 16 lanes of 8 bytes or 8 lanes of 16. In shared memory it
// serves twice as many if neighbouring lanes want the same address.
unsigned emu_lanes_served(const Request *request)
{
    if (request->bytes <= BANK_BYTES)
        return BANKS;
    bool paired = request->instruction->array->shared &&
                  (lanes_pair_up(request, 1) || lanes_pair_up(request, 2));
    return LINE_BYTES / request->bytes * (paired ? 2 : 1);
}

unsigned emu_wavefronts(const Request *request, unsigned *conflicts)
{
    unsigned width = emu_lanes_served(request), passes = 0;
    *conflicts = 0;
    for (unsigned first = 0; first < MAX_WARP_SIZE && request->lanes >> first; first += width) {
        unsigned taken = passes_for(request, request->lanes & first_lanes(width) << first);
        passes += taken;
        *conflicts += taken ? taken - 1 : 0;
    }
    return passes;
}

// ---- Addresses ----

static unsigned sort_addresses(const Request *request, uintptr_t sorted[MAX_WARP_SIZE])
{
    unsigned count = 0;
    FOR_EACH_LANE (lane, request->lanes) {
        unsigned i = count++;
        for (; i > 0 && sorted[i - 1] > request->addresses[lane]; i--)
            sorted[i] = sorted[i - 1];
        sorted[i] = request->addresses[lane];
    }
    return count;
}

static void add_sector(Issued *issued, uintptr_t address, EmuTraffic *traffic)
{
    MAKE_ROOM(run.lines, run.line_count, line_room);
    if (!issued->line_count || run.lines[run.line_count - 1].number != address / LINE_BYTES) {
        run.lines[run.line_count++] = (Line){.number = address / LINE_BYTES};
        issued->line_count++;
    }
    Line *line = &run.lines[run.line_count - 1];
    unsigned sector = 1u << address % LINE_BYTES / SECTOR_BYTES;
    traffic->sectors += !(line->sectors & sector);
    line->sectors |= sector;
}

static void measure_access(const Request *request, Issued *issued, EmuTraffic *traffic)
{
    Instruction *instruction = request->instruction;
    uintptr_t sorted[MAX_WARP_SIZE] = {0};
    unsigned count = sort_addresses(request, sorted), conflicts;
    for (unsigned i = 0, same = 0; i < count; i++) {
        same = i > 0 && sorted[i] == sorted[i - 1] ? same + 1 : 1;
        issued->turns = (uint8_t)MAX(issued->turns, same);
        traffic->distinct_bytes += same == 1 ? request->bytes : 0;
        if (!instruction->array->shared)
            add_sector(issued, sorted[i], traffic);
    }
    issued->address = sorted[0];
    issued->bytes = (uint8_t)request->bytes;
    issued->wavefronts = (uint8_t)emu_wavefronts(request, &conflicts);
    traffic->bytes = count * request->bytes;
    traffic->wide_bytes = request->bytes == WIDEST_ACCESS ? traffic->bytes : 0;
    if (!instruction->array->shared) {
        traffic->packed_sectors = ceil(traffic->distinct_bytes / SECTOR_BYTES);
        return;
    }
    traffic->wavefronts = issued->wavefronts;
    traffic->conflicts = conflicts;
    if (conflicts > instruction->worst_conflicts) {
        instruction->worst = *request;
        instruction->worst_conflicts = conflicts;
    }
}

// ---- Requests, warps and blocks ----

void emu_count_request(const Request *request)
{
    MAKE_ROOM(run.requests, run.request_count, request_room);
    Instruction *instruction = request->instruction;
    Issued *issued = &run.requests[run.request_count++];
    *issued = (Issued){instruction, request->weight, .window = request->window,
                       .first_line = (uint32_t)run.line_count};
    EmuTraffic traffic = {.requests = 1, .lanes = __builtin_popcountll(request->lanes)};
    double weight = request->weight * run.weight;
    if (is_access(instruction)) {
        measure_access(request, issued, &traffic);
        instruction->turns += weight * issued->turns;
        instruction->idle_lanes += weight * __builtin_popcountll(working & ~request->lanes);
        FOR_EACH_LANE (lane, request->lanes) {
            lane_accesses[lane] += request->weight;
            lane_bytes[lane] += instruction->array->shared ? 0 : request->weight * request->bytes;
        }
    } else if (instruction->operation == LOOP_CUT) {
        issued->weight = request->bytes;
        issued->address = request->addresses[first_lane(request->lanes)];
    } else if (instruction->operation == CONSTANT_LOAD) { // one address at a time
        uintptr_t sorted[MAX_WARP_SIZE];
        for (unsigned i = sort_addresses(request, sorted); i-- > 1;)
            if (sorted[i] != sorted[i - 1])
                issued->turns++;
    } else if (instruction->operation == OVERHEAD) {
        issued->bytes = (uint8_t)request->bytes;
    } else if (instruction->operation == MMA) {
        run.profile->tensor_flops += weight * request->bytes;
    }
    emu_add_traffic(&instruction->traffic, &traffic, weight);
}

// Returns the bytes of global memory that it asked for.
static double count_warp(const Block *block, unsigned first, unsigned count)
{
    const Trace *lanes[MAX_WARP_SIZE] = {NULL};
    working = 0;
    for (unsigned lane = 0; lane < count; lane++) {
        lanes[lane] = emu_trace_of(block, first + lane);
        working |= lanes[lane]->count ? lane_bit(lane) : 0;
        lane_bytes[lane] = lane_accesses[lane] = 0;
    }
    emu_replay_warp(lanes, count);

    Profile *profile = run.profile;
    double bytes = 0;
    for (unsigned lane = 0; lane < count; lane++) {
        bytes += lane_bytes[lane];
        profile->accesses += run.weight * lane_accesses[lane];
        profile->busy_threads += lane_bytes[lane] > 0 ? run.weight : 0;
        profile->longest_chain = fmax(profile->longest_chain, lane_accesses[lane]);
        profile->busiest_thread_bytes = fmax(profile->busiest_thread_bytes, lane_bytes[lane]);
    }
    return bytes;
}

static void note_offsets(const Block *block, unsigned rank)
{
    const Trace *trace = emu_trace_of(block, rank);
    for (const Step *step = trace->steps; step < trace->steps + trace->count; step++) {
        Instruction *instruction = step->instruction;
        if (instruction->block != block->serial)
            instruction->origin = step->address;
        else if (instruction->thread != rank)
            instruction->offsets |= step->address - instruction->origin;
        instruction->block = block->serial;
        instruction->thread = rank;
    }
}

const BlockRun *emu_count_block(const Block *block, double weight)
{
    Profile *profile = emu_profile_of_running_launch();
    run = (BlockRun){profile,      block->index, weight,
                     run.requests, run.lines,    .warp_count = emu_grid.warp_count};
    for (unsigned rank = 0; rank < emu_grid.block_size; rank++)
        note_offsets(block, rank);
    double bytes = 0;
    for (unsigned warp = 0; warp < run.warp_count; warp++) {
        unsigned first = warp * emu_warp_size, left = emu_grid.block_size - first;
        bytes += count_warp(block, first, MIN(left, emu_warp_size));
        run.starts[warp + 1] = run.request_count;
    }
    profile->traits |= emu_grid.traits;
    profile->shared_bytes = emu_grid.static_shared_bytes + emu_grid.config.shared_bytes;
    profile->busy_blocks += bytes > 0 ? weight : 0;
    profile->busiest_block_bytes = fmax(profile->busiest_block_bytes, bytes);
    return &run;
}
