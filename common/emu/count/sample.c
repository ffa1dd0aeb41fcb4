// Chooses the launches and the blocks to follow. While launches are sampled, no others run.
#include "emu/check/finding.h"
#include "trace.h"
#include <math.h>
#include <string.h>

enum {
    LAUNCHES_FOLLOWED = 8, // of one kernel and shape; after them, every power of two
    LARGEST_COPY = 1 << 20,
    PAGE_BYTES = 4096,
    MOST_PAGES_FILLED = 1 << 13,

    // Of a launch that runs in full.
    THREADS_FOLLOWED = 1 << 17,
    STEPS_FOLLOWED = 1 << 21,

    // Of one that is sampled.
    LOOP_BUDGET = 192,
    STEPS_A_CALL = 1 << 26,
    SKIPPED_ROUNDS_A_STEP = 32,
    POLLS_A_THREAD = 1 << 18,
};

bool emu_sampling;
static void (*take_block)(const BlockRun *block); // NULL unless counting
static const char *failure;
static uint64_t call_steps, pages_filled;
static bool probing; // a sampled block runs only to show whether it has work

// Of the blocks that are being followed, by slot. One of weight 0 only shows what its neighbours
// share.
static double weights[MAX_RESIDENT_BLOCKS];

static bool is_followed(double earlier_launches)
{
    uint64_t count = (uint64_t)earlier_launches;
    return count < LAUNCHES_FOLLOWED || (count & (count - 1)) == 0;
}

static void follow(Block *block, double weight)
{
    weights[block->slot] = weight;
    emu_trace_block(block);
}

static void end_block(Block *block)
{
    bool counts = emu_sampling ? !probing : is_followed(emu_profile_of_running_launch()->launches);
    if (counts && take_block && emu_is_traced(block))
        take_block(emu_count_block(block, weights[block->slot]));
    emu_trace_forget(block->slot);
}

// ---- Launches that run in full ----

static uint64_t block_spacing;

static void begin_whole_launch(void)
{
    double threads = (double)emu_grid.block_count * emu_grid.block_size;
    block_spacing = (uint64_t)(threads / THREADS_FOLLOWED) | 1; // odd, to reach every column
    emu_trace_new_launch((uint64_t)fmax(LOOP_BUDGET, STEPS_FOLLOWED / threads));
}

// The kernel is known only once a thread has entered it, so its first block is always followed.
static void begin_whole_block(Block *block)
{
    uint64_t rank = emu_grid.blocks_started - 1, left = emu_grid.block_count - rank;
    if (emu_grid.name && !is_followed(emu_profile_of_running_launch()->launches))
        return;
    if (rank % block_spacing == 0)
        follow(block, (double)MIN(left, block_spacing));
    else if (block->index.x + block->index.y + block->index.z == 1)
        follow(block, 0);
}

static void end_whole_launch(void)
{
    if (!emu_grid.name)
        return;
    Profile *profile = emu_profile_of_running_launch();
    profile->counted += is_followed(profile->launches);
    emu_add_launch(profile, emu_grid.config.stream);
}

static Listener watcher = {.launch_begins = begin_whole_launch,
                           .block_begins = begin_whole_block,
                           .block_ends = end_block,
                           .launch_ends = end_whole_launch};

// ---- Launches that are sampled ----

static void spend(uint64_t steps)
{
    call_steps += steps;
    if (call_steps > STEPS_A_CALL)
        failure = "it has a long loop that cannot be cut short: say in its head where it ends";
    if (failure)
        emu_abandon(cudaSuccess);
}

// A large fill is made good a page at a time, as the first threads come to read it.
static void fill_page(const Buffer *buffer, const char *address)
{
    size_t offset = (size_t)(address - buffer->base), first = offset - offset % PAGE_BYTES;
    if (offset < buffer->bytes && !*address && pages_filled++ < MOST_PAGES_FILLED)
        memset(buffer->base + first, buffer->skipped_fill, PAGE_BYTES);
}

static void watch_access(Buffer *buffer, const char *address, size_t bytes, AccessKind kind,
                         Site site)
{
    (void)site;
    if (emu_thread->polls > POLLS_A_THREAD)
        failure = "its blocks wait for each other, so they cannot be sampled";
    spend(1);
    if (probing && buffer->space < CONSTANT)
        emu_abandon(cudaSuccess);
    if (buffer->skipped_fill && is_read(kind))
        fill_page(buffer, address);
    if (kind == ATOMIC_UPDATE)
        emu_queue_update(buffer, address, bytes);
}

static void watch_loop(uint64_t skipped)
{
    spend(skipped / SKIPPED_ROUNDS_A_STEP);
}

static cudaError_t run_block(const Launch *whole, uint3 index, double weight)
{
    Launch launch = *whole;
    dim3 grid = launch.config.grid;
    launch.first_block = ((uint64_t)index.z * grid.y + index.y) * grid.x + index.x;
    launch.block_limit = 1;
    weights[0] = weight; // it runs alone
    emu_queue_next_block(launch.first_block);
    cudaError_t error = failure ? cudaSuccess : emu_run_grid(&launch);
    call_steps += emu_grid.block_size + emu_grid.waits;
    if (!failure && error)
        failure = "the card would refuse its launch at this size";
    if (!failure && (emu_sticky_error || emu_has_found()))
        failure = "it fails when only some of its blocks run";
    emu_sticky_error = cudaSuccess;
    return error;
}

static bool has_work(const Launch *launch, uint3 index)
{
    probing = true;
    run_block(launch, index, 0);
    probing = false;
    return emu_grid.idle_blocks == 0;
}

// How far along one axis the blocks have work. Students often launch far too many.
static unsigned busy_length(const Launch *launch, uint3 axis, unsigned length)
{
    unsigned busy = 0, idle = length;
    for (unsigned i = length - 1; i > busy; i = busy + (idle - busy) / 2)
        *(has_work(launch, (uint3){i * axis.x, i * axis.y, i * axis.z}) ? &busy : &idle) = i;
    return busy + 1;
}

// The first and the last block stand for themselves. The first one's neighbours stand for half of
// the others, and one further on for the other half.
static void run_busy_blocks(const Launch *launch, dim3 grid)
{
    double count = volume(grid), half = (count - 2) / 2;
    if (count <= 6) {
        for (unsigned rank = 0; rank < count; rank++)
            run_block(launch, index_at(rank, grid), 1);
        return;
    }
    const uint3 neighbours[] = {{grid.x > 1, 0, 0}, {0, grid.y > 1, 0}, {0, 0, grid.z > 1}};
    run_block(launch, (uint3){0, 0, 0}, 1);
    for (const uint3 *each = neighbours; each < neighbours + 3; each++)
        if (each->x + each->y + each->z)
            run_block(launch, *each, half / ((grid.x > 1) + (grid.y > 1) + (grid.z > 1)));
    run_block(launch, index_at((uint64_t)(0.7 * count), grid), half);
    run_block(launch, index_at((uint64_t)count - 1, grid), 1);
}

// Thousands of launches from one line are not even probed.
static Profile *repeated_profile(const Launch *launch)
{
    const EmuConfig *now = &launch->config;
    for (Profile *each = emu_profiles; each && now->site; each = each->next)
        if (each->config.site == now->site && volume(each->config.grid) == volume(now->grid) &&
            each->block_size == volume(now->block) && !is_followed(each->launches))
            return each;
    return NULL;
}

static cudaError_t sample_launch(const Launch *launch)
{
    Profile *profile = take_block ? repeated_profile(launch) : NULL;
    if (profile) {
        emu_add_launch(profile, launch->config.stream);
        return cudaSuccess;
    }
    if (launch->cooperative)
        failure = "its blocks wait for each other, so they cannot be sampled";
    emu_trace_new_launch(LOOP_BUDGET);
    emu_queue_forget();
    dim3 grid = launch->config.grid;
    if (volume(grid) > 6 && has_work(launch, (uint3){0, 0, 0}))
        grid = (dim3){busy_length(launch, (uint3){1, 0, 0}, grid.x),
                      busy_length(launch, (uint3){0, 1, 0}, grid.y),
                      busy_length(launch, (uint3){0, 0, 1}, grid.z)};
    if (!failure && volume(grid) < volume(launch->config.grid))
        emu_profile_of_running_launch()->busy_grid = grid;
    run_busy_blocks(launch, grid);
    if (!failure) {
        profile = emu_profile_of_running_launch();
        profile->counted++;
        emu_add_launch(profile, launch->config.stream);
    }
    if (!take_block) // this was set-up, and no part of the call
        failure = NULL, emu_forget_profiles();
    return cudaSuccess;
}

static bool skips_copy(const void *to, const void *from, size_t bytes, bool host_waits)
{
    (void)to, (void)host_waits;
    return bytes > LARGEST_COPY && (take_block || !from);
}

static Listener sampler = {.take_launch = sample_launch,
                           .block_begins = emu_trace_block,
                           .block_ends = end_block,
                           .block_meets = emu_queue_block_meets,
                           .access = watch_access,
                           .loop_ends = watch_loop,
                           .copy = skips_copy};

// ---- Starting and stopping ----

static EmuDevice own_device;
static unsigned own_checks;

void emu_sample_on(const EmuCard *card)
{
    own_device = emu_device;
    own_checks = emu_checks_on;
    emu_device.sm_count = card->sms;
    emu_device.threads_per_sm = card->threads_per_sm;
    emu_device.blocks_per_sm = card->blocks_per_sm;
    emu_device.shared_per_sm = (size_t)(card->shared_kb * 1024);
    emu_device.capacity = (size_t)card->memory_gb << 30;
    emu_device.lazy_memory = true;
    emu_set_checks(0);
    emu_volatile_lockstep = false;
    emu_sampling = true;
    pages_filled = 0;
    emu_listen(&sampler);
    emu_listen(&emu_tracer);
}

void emu_sample_off(void)
{
    emu_unlisten(&sampler);
    emu_unlisten(&emu_tracer);
    emu_sampling = false;
    emu_device = own_device;
    emu_set_checks(own_checks);
}

void emu_count_begin(void (*take)(const BlockRun *block))
{
    emu_forget_profiles();
    take_block = take;
    failure = NULL;
    call_steps = 0;
    (emu_sampling ? emu_unlisten : emu_listen)(&watcher);
    emu_listen(&emu_tracer);
}

const char *emu_count_end(void)
{
    const char *why = failure;
    take_block = NULL;
    failure = NULL;
    call_steps = 0;
    emu_unlisten(&watcher);
    if (!emu_sampling)
        emu_unlisten(&emu_tracer);
    return why;
}
