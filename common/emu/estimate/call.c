// Adds up a call's launches, copies and syncs, and says what limits it.
#include "model.h"
#include <math.h>
#include <stdio.h>

// A program that times a kernel holds the queue for so long, while the host fills it.
#define HELD_QUEUE_MS 0.2

// An allocation costs as much again for every so many bytes.
#define BYTES_MAPPED 80e6

static const struct {
    const char *name, *advice;
} LIMITS[] = {
    [DRAM] = {"DRAM", "Only moving fewer bytes can help: read each once, and use whole sectors."},
    [L2] = {"L2", "Let neighbouring threads touch neighbouring elements, and reuse values from "
                  "registers or shared memory."},
    [L1] = {"L1 and shared memory", "Make fewer and tidier requests: coalesce them, avoid bank "
                                    "conflicts, and use each value more often."},
    [ARITHMETIC] = {"arithmetic", "The SMs are busy: keep every lane at work, and spend fewer "
                                  "instructions on loads."},
    [LATENCY] = {"latency", "Warps wait for their loads: run more threads, or let each load more "
                            "before it needs the values."},
    [ATOMICS] = {"atomics", "Atomics on one line take turns: add within the warp or the block "
                            "first."},
    [BLOCK_LAUNCHES] = {"block launches", "The card cannot start blocks any faster: give each "
                                          "more work."},
    [BUS] = {"the bus",
             "The data is in the host's memory: keep it on the card if it is used again."},
    [FEW_BLOCKS] = {"too few blocks", "A block runs on one SM, and most SMs have none: launch "
                                      "more blocks."},
    [LAUNCHES] = {"launches and syncs", "Each costs microseconds: do more in one kernel, and let "
                                        "the host wait less often."},
};

static const EmuCard *card;
static EmuWork work;
static EmuCounts counts;

// Of copies over the bus: those that the host waits for, and the others in each direction.
static double waiting_ms, streamed_ms[2], small_copies;
static double device_ms, device_jobs; // of copies and fills within the card
static double device_syncs, allocations;

const char *emu_limit_name(Limit limit)
{
    return LIMITS[limit].name;
}

// ---- What the host does ----

double emu_copy_ms(const EmuCard *on, double bytes, bool pinned)
{
    return on->copy_us / 1e3 + bytes / (pinned ? on->pinned_gb_per_s : on->pageable_gb_per_s) / 1e6;
}

static bool is_on_host(const void *address)
{
    const Buffer *buffer = emu_buffer_at(address);
    return !buffer || buffer->space == PINNED;
}

static bool note_copy(const void *to, const void *from, size_t size, bool host_waits)
{
    double bytes = (double)size;
    bool to_host = is_on_host(to), from_host = from && is_on_host(from);
    if (to_host && from_host)
        return false;
    *(from ? &counts.copies : &counts.fills) += 1;
    if (!to_host && !from_host) {
        counts.bytes_on_device += bytes;
        device_ms += (from ? 2 : 1) * bytes / card->dram_gb_per_s / 1e6;
        device_jobs++;
        return false;
    }
    *(to_host ? &counts.bytes_to_host : &counts.bytes_to_device) += bytes;
    bool pinned = emu_buffer_at(to_host ? to : from) || emu_is_registered(to_host ? to : from);
    counts.syncs += host_waits || !pinned;
    if (size <= LINE_BYTES && (host_waits || !pinned))
        small_copies++; // as good as a sync, and part of the work
    else
        *(host_waits || !pinned ? &waiting_ms : &streamed_ms[to_host]) +=
            emu_copy_ms(card, bytes, pinned);
    return false;
}

static void note_sync(void)
{
    counts.syncs++;
    device_syncs++;
}

static void note_allocation(Buffer *buffer)
{
    allocations += buffer->space <= PINNED ? 1 + (double)buffer->bytes / BYTES_MAPPED : 0;
}

static Listener host_listener = {
    .copy = note_copy, .host_waits = note_sync, .buffer_resets = note_allocation};

// ---- Counts ----

static EmuTraffic *traffic_for(const Instruction *instruction)
{
    EmuTraffic *const all[2][3] = {
        {&counts.global_loads, &counts.global_stores, &counts.global_atomics},
        {&counts.shared_loads, &counts.shared_stores, &counts.shared_atomics}};
    return all[instruction->array->shared][instruction->operation];
}

static void add_counts(const Profile *profile)
{
    double times = profile->launches / profile->counted, global_bytes = 0;
    for (const Instruction *each = profile->instructions; each; each = each->next) {
        if (is_access(each))
            emu_add_traffic(traffic_for(each), &each->traffic, times);
        global_bytes += is_global(each) ? times * each->traffic.bytes : 0;
    }
    counts.launches += profile->launches;
    counts.tensor_flops += times * profile->tensor_flops;
    counts.busiest_block_bytes += profile->launches * profile->busiest_block_bytes;

    double blocks_at_once = card->sms * emu_card_occupancy(card, profile, 0).blocks;
    double at_once = blocks_at_once * profile->busy_threads / fmax(1, profile->busy_blocks);
    counts.busiest_thread_bytes +=
        fmax(profile->launches * profile->busiest_thread_bytes, global_bytes / fmax(1, at_once));
}

// ---- Times ----

static double loaded_bytes(const Profile *profile)
{
    return emu_traffic_of(profile, LOAD).bytes / profile->counted;
}

static bool is_first_use(const Array *array)
{
    for (const Profile *profile = emu_profiles; profile; profile = profile->next)
        for (const Array *each = profile->arrays; each; each = each->next)
            if (each->buffer == array->buffer)
                return each == array;
    return false;
}

// What holds for the call as a whole.
static struct {
    double loaded_bytes, array_bytes;
    bool has_grids; // of more than one block
} whole;

static void survey_call(void)
{
    whole.loaded_bytes = whole.array_bytes = whole.has_grids = 0;
    for (const Profile *profile = emu_profiles; profile; profile = profile->next) {
        whole.loaded_bytes += profile->launches * loaded_bytes(profile);
        whole.has_grids |= volume(profile->config.grid) > 1;
        for (const Array *array = profile->arrays; array; array = array->next)
            whole.array_bytes += !array->shared && is_first_use(array) ? (double)array->bytes : 0;
    }
}

// The kernels share the call's arithmetic as they share its loads.
double emu_share_of_work(const Profile *profile)
{
    return loaded_bytes(profile) / fmax(1, whole.loaded_bytes);
}

KernelTime emu_time_in_call(const Profile *profile)
{
    double stretch = fmax(1, work.stretch);
    double overflow = whole.array_bytes * stretch / (USABLE_L2 * card->l2_mb * 0x1p20) - 1;
    Setting setting = {.flops = work.flops * stretch * emu_share_of_work(profile),
                       .fp64 = work.fp64,
                       .more_blocks = volume(profile->config.grid) > 1 ? stretch : 1,
                       .more_rounds = whole.has_grids ? 1 : stretch,
                       .missing = fmin(1, fmax(overflow, work.cold ? 1 / profile->launches : 0))};
    return emu_kernel_time(card, profile, setting);
}

static void name_place(EmuEstimate *estimate, Site site)
{
    if (!emu_source(site).path)
        return;
    snprintf(estimate->place, sizeof estimate->place, "%s", emu_site_text(site));
    snprintf(estimate->line, sizeof estimate->line, "%s", emu_source_line(emu_source(site)));
}

static void name_costliest_line(EmuEstimate *estimate, const Profile *profile, Cost cost)
{
    const Instruction *costliest = NULL;
    double most = 0, all = 0;
    for (const Instruction *line = profile->instructions; line; line = line->next) {
        double sum = 0;
        for (const Instruction *each = profile->instructions; each; each = each->next)
            sum += emu_same_line(each, line) ? each->costs[cost] : 0;
        all += line->costs[cost];
        costliest = sum > most ? line : costliest;
        most = fmax(most, sum);
    }
    if (costliest)
        name_place(estimate, costliest->site);
    estimate->line_share *= costliest ? most / all : 0;
}

static void add_times(EmuEstimate *estimate)
{
    const Profile *slowest = NULL;
    KernelTime worst = {.limit = DRAM};
    double busy_ms = device_ms * fmax(1, work.stretch);
    for (const Profile *profile = emu_profiles; profile; profile = profile->next) {
        KernelTime time = emu_time_in_call(profile);
        time.ms *= profile->launches;
        busy_ms += time.ms;
        if (time.ms > worst.ms)
            worst = time, slowest = profile;
    }

    // The card works through its queue while the host fills it, and each sync drains it.
    double jobs = counts.launches + device_jobs, waits = device_syncs + small_copies;
    double queue_ms = busy_ms + jobs * card->gap_us / 1e3;
    double host_ms = jobs * card->launch_us / 1e3 - (waits > 0 ? 0 : HELD_QUEUE_MS);
    double waits_us = device_syncs * (card->sync_us - card->gap_us) + small_copies * card->copy_us +
                      allocations * card->malloc_us;
    double drained_ms = waits > 0 ? fmin(jobs, waits) * (card->launch_us - card->gap_us) / 1e3 : 0;
    estimate->kernel_ms =
        fmax(queue_ms, host_ms - drained_ms) + (waits_us + card->kernel_us - card->gap_us) / 1e3;
    estimate->copy_ms = waiting_ms + fmax(streamed_ms[0], streamed_ms[1]);

    Limit limit = 2 * busy_ms < estimate->kernel_ms ? LAUNCHES : worst.limit;
    estimate->limit = LIMITS[limit].name;
    estimate->advice = LIMITS[limit].advice;
    estimate->line_share = slowest ? worst.ms / busy_ms : 0;
    if (slowest && (limit == LAUNCHES || limit == BLOCK_LAUNCHES))
        name_place(estimate, slowest->config.site);
    else if (slowest)
        name_costliest_line(estimate, slowest, worst.cost);
}

// ---- The call ----

static void take_block(const BlockRun *block)
{
    emu_add_block(card, block);
}

void emu_estimate_begin(const EmuCard *for_card)
{
    card = for_card;
    counts = (EmuCounts){0};
    waiting_ms = streamed_ms[0] = streamed_ms[1] = small_copies = 0;
    device_ms = device_jobs = device_syncs = allocations = 0;
    emu_listen(&host_listener);
    emu_count_begin(take_block);
}

EmuEstimate emu_estimate_end(EmuWork given)
{
    EmuEstimate estimate = {.limit = "", .advice = ""};
    work = given;
    emu_unlisten(&host_listener);
    const char *failure = emu_count_end();
    for (const Profile *profile = emu_profiles; profile && !failure; profile = profile->next)
        if (!profile->usage || profile->usage->blocks == 0)
            failure = "a launch was cut short";
    if (!failure && !emu_profiles && counts.copies + counts.fills == 0)
        failure = "it launches no kernel";
    if (failure) {
        snprintf(estimate.failure, sizeof estimate.failure, "%s", failure);
        return estimate;
    }
    for (const Profile *profile = emu_profiles; profile; profile = profile->next)
        add_counts(profile);
    estimate.counts = counts;
    survey_call();
    add_times(&estimate);
    return estimate;
}
