// One block's share of L1 and L2, and what its requests move between them and DRAM.
#include "model.h"
#include <math.h>
#include <stdlib.h>

enum { L1_BEYOND_SHARED = 28 }; // KB that shared memory cannot take

// A burst of DRAM costs more when the bursts beside it are not wanted.
#define LONE_BURST 1.6

// A cache's clock counts the lines that it has taken in, or used after a long pause. A line's age
// is the time since it was last used, in capacities, and each is evicted at its own between these
// two.
#define SAFE_AGE 0.5
#define GREATEST_AGE 2.0

typedef struct {
    double clock, capacity;
} Cache;

typedef struct {
    uintptr_t number;
    double used[2];  // the clocks of L1 and L2
    uint8_t held[2]; // masks of sectors
    uint8_t ever, dirty;
    uint32_t serial;
    uint32_t turn; // in which it last came from DRAM
} CachedLine;

static const EmuCard *card;
static const BlockRun *block;
static Cache caches[2];
static CachedLine *table;
static size_t table_size;
static uint32_t line_count, turn;

void emu_caches_begin(const EmuCard *for_card, const BlockRun *run)
{
    card = for_card;
    block = run;
    const Profile *profile = block->profile;
    double blocks = volume(profile->busy_grid);
    double resident = fmin(emu_resident_blocks(card, profile), ceil(blocks / card->sms));
    double l1_bytes = (card->shared_kb + L1_BEYOND_SHARED) * 1024 / resident;
    double l2_bytes = USABLE_L2 * card->l2_mb * 0x1p20 / fmin(blocks, resident * card->sms);
    caches[0] = (Cache){.capacity = (l1_bytes - (double)profile->shared_bytes) / LINE_BYTES};
    caches[1] = (Cache){.capacity = l2_bytes / LINE_BYTES};
    table_size = block->line_count + block->line_count / 2 + 1;
    free(table);
    table = emu_zeroed(table_size, sizeof *table);
    line_count = 0;
}

void emu_caches_next_turn(void)
{
    turn++;
}

static CachedLine *look_up(uintptr_t number)
{
    size_t i = (size_t)(number * 0x9e3779b97f4a7c15u >> 32) % table_size;
    while (table[i].number && table[i].number != number)
        i = (i + 1) % table_size;
    if (!table[i].number)
        table[i] = (CachedLine){number, .serial = line_count++};
    return &table[i];
}

// Returns the sectors that the cache lacked.
static unsigned take_in(Intake *intake, int level, CachedLine *line, unsigned sectors)
{
    Cache *cache = &caches[level];
    double luck = SAFE_AGE + (GREATEST_AGE - SAFE_AGE) * fmod(0.618 * line->serial, 1);
    double age = (cache->clock - line->used[level]) / cache->capacity;
    if (age > luck) {
        line->held[level] = 0;
        line->dirty = level ? 0 : line->dirty;
    }
    if (!line->held[level] || age > SAFE_AGE) {
        cache->clock++;
        intake->lines[DEEPEST_LOOP - 1][level]++;
    }
    unsigned lacked = sectors & ~(unsigned)line->held[level];
    line->held[level] |= (uint8_t)sectors;
    line->used[level] = cache->clock;
    return lacked;
}

static unsigned whole_bursts(unsigned sectors)
{
    return (sectors & 3 ? 3 : 0) | (sectors & 12 ? 12 : 0);
}

static double bytes_in(unsigned sectors)
{
    return SECTOR_BYTES * __builtin_popcount(sectors);
}

// L2 and DRAM serve some sectors of one line. Returns where they were.
static Level go_to_l2(Intake *intake, const Issued *request, CachedLine *line, unsigned sectors)
{
    Instruction *instruction = request->instruction;
    ArrayUsage *usage = usage_of(block->profile, instruction->array);
    unsigned bursts = whole_bursts(sectors), lacked = take_in(intake, 1, line, bursts);
    unsigned moved = instruction->operation == STORE ? 0 : lacked;
    double bytes = bytes_in(moved), weight = request->weight * block->weight;
    if (instruction->operation != LOAD) {
        bytes += bytes_in(bursts & ~(unsigned)line->dirty);
        line->dirty |= (uint8_t)bursts;
    }
    const Line *lines = block->lines + request->first_line;
    if (bursts != 15 && request->line_count > 1 && lines[1].number > lines[0].number + 1)
        bytes *= line->turn == turn ? 2 - LONE_BURST : LONE_BURST;
    line->turn = bytes > 0 ? turn : line->turn;
    usage->dram_bytes += weight * bytes;
    usage->distinct_bytes += weight * bytes_in(bursts & ~(unsigned)line->ever);
    line->ever |= (uint8_t)bursts;
    instruction->costs[L2_COST] += weight * (bytes_in(sectors) + bytes);
    return lacked ? IN_DRAM : IN_L2;
}

// Stores and atomics go straight to L2.
Level emu_access_global(Intake *intake, const Issued *request)
{
    const Instruction *instruction = request->instruction;
    bool loads = instruction->operation == LOAD;
    double sectors = 0, lines = 0, weight = request->weight * block->weight;
    Level level = IN_L1;
    for (unsigned i = 0; i < request->line_count; i++) {
        Line wanted = block->lines[request->first_line + i];
        CachedLine *line = look_up(wanted.number);
        if (loads && !instruction->is_volatile)
            wanted.sectors = take_in(intake, 0, line, wanted.sectors);
        if (!wanted.sectors)
            continue;
        Level found = go_to_l2(intake, request, line, wanted.sectors);
        level = MAX(level, found);
        sectors += __builtin_popcount(wanted.sectors);
        lines++;
    }

    Usage *sum = block->profile->usage;
    ArrayUsage *usage = usage_of(block->profile, instruction->array);
    if (instruction->operation == ATOMIC) {
        sectors *= request->turns;
        usage->atomic_turns += weight * request->turns * lines;
    }
    *(loads ? &usage->read_sectors : &usage->write_sectors) += weight * sectors;
    *(loads ? &usage->read_lines : &usage->write_lines) += weight * lines;
    sum->port_cycles += weight * (loads ? fmax(lines, sectors * SECTOR_BYTES / card->sm_bytes)
                                        : fmax(2 * lines, sectors));
    return level;
}

void emu_pass_over_rounds(Intake *intake, size_t depth, double times)
{
    for (int level = 0; level < 2; level++) {
        double lines = 0;
        for (size_t inner = depth; inner < DEEPEST_LOOP; inner++) {
            lines += intake->lines[inner][level];
            intake->lines[inner][level] = 0;
        }
        caches[level].clock += (times - 1) * lines;
        if (depth > 0)
            intake->lines[depth - 1][level] += times * lines;
    }
}
