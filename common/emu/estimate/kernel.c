// A launch takes about as long as its tightest limit. All times here are in cycles.
#include "model.h"
#include <math.h>

enum { REGISTERS_PER_SM = 65536, SCHEDULERS = 4, SHARED_RESERVED = 1024 };

// The constants that were fitted, and not measured.
#define SLOWEST_LOAD 1.15 // the last of several loads from DRAM, against one alone
#define TURNING_ROUND 2   // see find_limits
#define UNHIDDEN 0.15     // of the waits of a kernel that prefetches
#define SPILLING 8        // instructions more for each multiply-add into a sum that has no register
#define BLOCK_START 300   // cycles from one block's end until the next one's first load
#define LINES_AT_ONCE(lines) (1.5 * pow(lines, 0.75)) // that atomics are served on
// Powers for `together`. Waits hide better with each doubling of the warps that take turns on an
// SM.
#define SM_OVERLAP(prefetches) ((prefetches) ? 4 : 1.75)
#define PORT_OVERLAP 2
#define MEMORY_OVERLAP 7
#define WAIT_OVERLAP(rivals) (1.5 + 0.4 * log2(rivals))

// One launch, spread over the card.
typedef struct {
    const EmuCard *card;
    const Profile *profile;
    Setting setting;
    double launches; // that run side by side, each in its stream, as if they were one
    double warps;    // in a block
    double grid[3], blocks;
    double per_sm, resident, at_once; // blocks: on the busiest SM, at a time there, and on the card
    double per_block;                 // turns a sum in the profile into one block's share
} Spread;

static Occupancy occupancy(const EmuCard *card, const Profile *profile, unsigned warps,
                           unsigned registers)
{
    unsigned threads = 32 * warps;
    size_t shared = profile->shared_bytes + (card->capability >= 80 ? SHARED_RESERVED : 0);
    const Occupancy limits[] = {
        {card->threads_per_sm / threads, "threads"},
        {card->blocks_per_sm, "block slots"},
        {shared ? (unsigned)(card->shared_kb * 1024 / (double)shared) : UINT32_MAX,
         "shared memory"},
        {registers ? REGISTERS_PER_SM / ((registers + 7) / 8 * 8 * threads) : UINT32_MAX,
         "registers"}};
    Occupancy least = limits[0];
    for (size_t i = 1; i < sizeof limits / sizeof *limits; i++)
        least = limits[i].blocks < least.blocks ? limits[i] : least;
    least.blocks += least.blocks == 0;
    return least;
}

Occupancy emu_card_occupancy(const EmuCard *card, const Profile *profile, unsigned registers)
{
    return occupancy(card, profile, (profile->block_size + 31) / 32, registers);
}

unsigned emu_resident_blocks(const EmuCard *card, const Profile *profile)
{
    const Usage *usage = profile->usage;
    return occupancy(card, profile, MAX(1, usage->most_warps), usage->registers).blocks;
}

static Spread spread(const EmuCard *card, const Profile *profile, Setting setting)
{
    dim3 grid = profile->busy_grid;
    double launches = fmax(1, profile->stream_count);
    Spread s = {card, profile, setting, launches,
                .grid = {grid.x * setting.more_blocks * launches, grid.y, grid.z}};
    s.blocks = s.grid[0] * s.grid[1] * s.grid[2];
    s.warps = ceil(profile->block_size / (double)emu_warp_size);
    s.per_sm = ceil(s.blocks / card->sms);
    s.resident = fmin(s.per_sm, emu_resident_blocks(card, profile));
    s.at_once = fmin(s.blocks, s.resident * card->sms);
    s.per_block = setting.more_rounds / profile->usage->blocks;
    return s;
}

// Two limits never overlap perfectly. A power of 1 adds them, and a high one takes the greater.
static double together(double a, double b, double power)
{
    return pow(pow(a, power) + pow(b, power), 1 / power);
}

// ---- What the blocks share ----

// The share of their pieces of an array, of that size, that differ among the blocks running at
// once.
static double unshared(const Spread *s, const ArrayUsage *usage, double piece_bytes)
{
    double share = 1, left = s->at_once;
    for (int axis = 0; axis < 3; axis++) {
        double side = fmin(left, s->grid[axis]);
        share *= (1 + (side - 1) * fmin(1, usage->shift[axis] / piece_bytes)) / side;
        left /= side;
    }
    return share;
}

static double size_of(const Spread *s, const Array *array)
{
    return (double)array->bytes * s->setting.more_blocks * s->setting.more_rounds;
}

static bool fits_l2(const Spread *s, const Array *array)
{
    return size_of(s, array) <= USABLE_L2 * s->card->l2_mb * 0x1p20 && !array->on_host;
}

static double dram_bytes(const Spread *s, const Array *array)
{
    const ArrayUsage *usage = usage_of(s->profile, array);
    double at_once = usage->distinct_bytes * s->per_block * s->at_once;
    double share = fmin(unshared(s, usage, DRAM_BURST), size_of(s, array) / at_once);
    double bytes = usage->dram_bytes * s->per_block * s->blocks * share;
    return s->setting.missing * (fits_l2(s, array) ? fmin(bytes, size_of(s, array)) : bytes);
}

// Of an array that every block reads, the blocks on an SM fetch a small one once between them. With
// a large one they only help each other while they are in step.
static double l1_misses(const Spread *s, const Array *array)
{
    if (unshared(s, usage_of(s->profile, array), SECTOR_BYTES) * s->at_once >= 1.5)
        return 1;
    return 1 /
           (size_of(s, array) < 0.6 * s->card->shared_kb * 1024 ? s->resident : sqrt(s->resident));
}

static double atomic_lines(const Spread *s, const Array *array)
{
    const ArrayUsage *usage = usage_of(s->profile, array);
    double lines = fmax(1, usage->distinct_bytes / s->profile->usage->blocks / LINE_BYTES) *
                   s->at_once * unshared(s, usage, LINE_BYTES);
    return fmax(1, fmin(lines, size_of(s, array) / LINE_BYTES));
}

double emu_atomic_lines(const EmuCard *card, const Profile *profile, const Array *array)
{
    Spread s = spread(card, profile, (Setting){.more_blocks = 1, .more_rounds = 1});
    return atomic_lines(&s, array);
}

// ---- The limits ----

// Returns the cycles that a block waits for DRAM, beyond what it would for L2.
static double add_array(const Spread *s, const Array *array, double limits[])
{
    const EmuCard *card = s->card;
    const ArrayUsage *usage = usage_of(s->profile, array);
    double all = s->per_block * s->blocks, bytes = dram_bytes(s, array);
    if (array->on_host)
        limits[BUS] += bytes / card->pinned_gb_per_s * card->clock_mhz / 1e3;
    else
        limits[DRAM] += bytes / card->dram_gb_per_s * card->clock_mhz / 1e3;

    limits[L2] += all * l1_misses(s, array) *
                  fmax(usage->read_sectors * SECTOR_BYTES / card->l2_bytes,
                       usage->read_lines / card->l2_reads);
    double writing = all * fmax(usage->write_sectors / card->atomic_sectors,
                                usage->write_lines / card->l2_writes);
    double side_by_side =
        size_of(s, array) > SECTOR_BYTES ? LINES_AT_ONCE(atomic_lines(s, array)) : 1;
    double queueing = all * usage->atomic_turns * card->atomic_cycles / side_by_side;
    if (usage->atomic_turns > 0)
        limits[ATOMICS] += fmax(writing, queueing);
    else
        limits[L2] += writing;

    // Blocks that share a large array catch up with the one that fetches it, and then all wait.
    double fetching = !fits_l2(s, array) ? s->setting.missing
                      : bytes > 0        ? bytes / (usage->dram_bytes * all)
                                         : 0;
    return usage->dram_waits * s->per_block * fetching *
           (SLOWEST_LOAD * card->dram_cycles - card->l2_cycles);
}

// Of one block. A lane that is idle at the loads is taken to be idle at the arithmetic too.
static double arithmetic_cycles(const Spread *s)
{
    const EmuCard *card = s->card;
    const Profile *profile = s->profile;
    double per_gflop = card->sms * card->clock_mhz / 1e3;
    double issuing = profile->usage->instructions * s->per_block / SCHEDULERS;
    if (profile->tensor_flops > 0)
        return fmax(issuing, profile->tensor_flops * s->per_block * per_gflop / card->mma_gflops);

    EmuTraffic loads = emu_traffic_of(profile, LOAD);
    double flops = s->setting.flops * s->launches / s->blocks;
    flops *= loads.lanes > 0 ? emu_warp_size * loads.requests / loads.lanes : 1;
    flops *= 1 + SPILLING * profile->usage->spilled;
    bool fp64 = s->setting.fp64 || profile->traits & EMU_DOUBLES;
    return fmax(issuing + flops / 2 / emu_warp_size / SCHEDULERS,
                flops * per_gflop / (fp64 ? card->peak_fp64_gflops : card->peak_fp32_gflops));
}

static void find_limits(const Spread *s, double limits[])
{
    const Profile *profile = s->profile;
    const Usage *usage = profile->usage;
    double dram_waits = 0, arithmetic = arithmetic_cycles(s);
    for (const Array *array = profile->arrays; array; array = array->next)
        if (!array->shared)
            dram_waits += add_array(s, array, limits);

    limits[L2] += usage->local_sectors * s->per_block * s->blocks / s->card->atomic_sectors;

    double l1_cycles = together(usage->l1_cycles, usage->port_cycles, PORT_OVERLAP) * s->per_block;
    limits[L1] = fmax(s->per_sm * l1_cycles, usage->most_l1_cycles);
    limits[ARITHMETIC] = s->per_sm * arithmetic;
    limits[BLOCK_LAUNCHES] = volume(profile->config.grid) * s->setting.more_blocks * s->launches *
                             s->card->block_ns * s->card->clock_mhz / 1e3;

    double path =
        (usage->path_cycles * s->per_block + dram_waits) * (usage->prefetches ? UNHIDDEN : 1) +
        BLOCK_START + arithmetic * SCHEDULERS / s->warps;
    double waits = fmax(ceil(s->per_sm / s->resident) * path, usage->longest_path);

    // Loads take longer while DRAM is busy, if it must keep turning from reads to writes.
    double stores = emu_traffic_of(profile, STORE).sectors;
    double loads = emu_traffic_of(profile, LOAD).sectors;
    double busy = limits[DRAM] / (limits[DRAM] + waits);
    limits[LATENCY] =
        waits * (1 + TURNING_ROUND * busy * fmin(stores, loads) / fmax(1, stores + loads));
}

// ---- The time ----

static double cycles_of(const Spread *s, const double limits[])
{
    // The warps of a block with barriers all load at once, and all compute at once.
    double barriers = emu_traffic_of(s->profile, BARRIER).requests;
    double rivals = s->resident * (barriers > 0 ? 1 : s->warps);

    double busy =
        together(limits[L1], limits[ARITHMETIC], SM_OVERLAP(s->profile->usage->prefetches));
    const Limit beyond_the_sm[] = {DRAM, L2, ATOMICS, BUS};
    for (size_t i = 0; i < sizeof beyond_the_sm / sizeof *beyond_the_sm; i++)
        busy = together(busy, limits[beyond_the_sm[i]], MEMORY_OVERLAP);
    return fmax(together(busy, limits[LATENCY], WAIT_OVERLAP(rivals)), limits[BLOCK_LAUNCHES]);
}

KernelTime emu_kernel_time(const EmuCard *card, const Profile *profile, Setting setting)
{
    Spread s = spread(card, profile, setting);
    double limits[KERNEL_LIMITS] = {0};
    find_limits(&s, limits);
    Limit limit = DRAM;
    for (Limit each = DRAM; each < KERNEL_LIMITS; each++)
        limit = limits[each] > limits[limit] ? each : limit;
    if (limit == LATENCY &&
        limits[DRAM] > 0.75 * limits[LATENCY]) // shorter waits would gain little
        limit = DRAM;

    KernelTime time = {cycles_of(&s, limits) / s.launches / card->clock_mhz / 1e3, limit,
                       limit == LATENCY                     ? WAIT_COST
                       : limit == L1 || limit == ARITHMETIC ? L1_COST
                                                            : L2_COST};
    double warps = s.per_block / setting.more_rounds / s.warps;
    time.ms += emu_traffic_of(profile, GRID_BARRIER).requests * warps * card->grid_barrier_us / 1e3;
    if (time.cost != L2_COST && limit != BLOCK_LAUNCHES && s.blocks <= card->sms / 2.0)
        time.limit = FEW_BLOCKS;
    return time;
}
