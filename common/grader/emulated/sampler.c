// A stray index, a race or a grid that has stopped growing shows in the first and the last block as
// well as in all of them, and so does a wrong sum.

#include "emulated.h"

enum { BLOCKS_A_CALL = 7, MOST_STORES = 1 << 19 };
enum { MOST_BYTES_COPIED = 40 << 20, MOST_BYTES_TOUCHED = 200 << 20 };

static struct Call {
    Look look;
    Coverage written, read;
    double accesses, steps, bytes_copied;
    bool left_out;    // some work, so the output and any workspace are incomplete
    bool meaningless; // what is stored from here on
    bool host_has_junk, met_workspace, cut_short;
    size_t store_count;
} call;

static struct SampledBlock {
    double accesses;
    bool finished, waited, met_others; // the last, beyond a warp
    bool unlisted;                     // some of its writes to the output are not among the stores
    uint32_t storing_warps, finished_warps;
    const char *stored_at; // its latest plain store to the output
    uint32_t stored_by;
} block;

static Store stores[MOST_STORES];
static bool ever_left_out; // a workspace may last from one call to the next

static void leave_out(void)
{
    call.left_out = ever_left_out = true;
    output_is_junk = false;
}

// ---- A block ----

// Until threads have met at a barrier, none may touch another's entries.
static uint32_t settled_warps(void)
{
    return block.finished ? ~0u : block.met_others ? 0 : block.finished_warps;
}

static bool has_results(void)
{
    return settled_warps() & block.storing_warps;
}

static bool has_run_long_enough(void)
{
    uint64_t own_steps = emu_grid.own_steps / OWN_STEPS_A_STEP;
    if (++block.accesses + (double)own_steps <= call.look.accesses)
        return bytes_touched() > MOST_BYTES_TOUCHED;
    if (call.meaningless || has_results())
        call.look.patience = 0;
    return --call.look.patience < 0 || bytes_touched() > MOST_BYTES_TOUCHED;
}

static void note_store(size_t offset, size_t bytes, Site site)
{
    size_t size = element_size(instance.output->element);
    block.storing_warps |= 1u << emu_thread->warp;
    for (size_t entry = offset / size; entry * size < offset + bytes; entry++) {
        Store store = {entry, emu_thread->block->rank, emu_thread->rank, site, false};
        const Store *latest = call.store_count ? &stores[call.store_count - 1] : NULL;
        if (call.store_count < MOST_STORES &&
            !(latest && latest->entry == entry && latest->block == store.block))
            stores[call.store_count++] = store;
    }
}

// Only the call's first atomic can be judged: any other may have waited for a block that never ran.
static void find_sum_on_junk(const char *address, Site site)
{
    const Operand *out = instance.output;
    size_t entry = (size_t)(address - (const char *)out->device) / element_size(out->element);
    touch(out, address, 1);
    if (isnan(load_element(out->device, out->element, entry)))
        emu_find(ALWAYS, site, "The output does not start as zero: clear it first with cudaMemset.",
                 "an atomic adds to element %zu of %s, which nothing has written, and the result "
                 "depends on it",
                 entry, out->name);
}

// Threads that add to one entry may each store a right sum, and leave no other sign.
static void find_race_in_block(const char *address, AccessKind kind, Site site)
{
    if (kind == READ && address == block.stored_at && block.stored_by != emu_thread->rank &&
        !block.waited && !call.meaningless)
        emu_find(ALWAYS, site, "Give each thread an entry of its own.",
                 "a race: thread %u read an element of %s that thread %u has just written",
                 emu_thread->rank, instance.output->name, block.stored_by);
    if (kind == WRITE)
        block.stored_at = address, block.stored_by = emu_thread->rank;
}

static void on_access(Buffer *buffer, const char *address, size_t bytes, AccessKind kind, Site site)
{
    if (has_run_long_enough())
        emu_abandon(cudaSuccess);
    if (buffer->space >= CONSTANT)
        return;
    const Operand *operand = operand_in(buffer);
    bool plain = kind == READ || kind == WRITE, is_input = operand && operand->role == INPUT;
    bool is_output = operand && operand == instance.output;
    if (is_output && kind == ATOMIC_UPDATE && output_is_junk && !call.meaningless)
        find_sum_on_junk(address, site);
    if (is_output)
        find_race_in_block(address, kind, site);
    call.meaningless |= !is_input && (!plain || (kind == READ && call.left_out));
    if (!operand && is_read(kind) && ever_left_out) { // it may take what it finds for an index
        call.meaningless = call.met_workspace = true;
        emu_abandon(cudaSuccess);
    }
    if (operand)
        touch(operand, address, bytes);
    if (operand && operand == call.read.operand)
        cover(&call.read, buffer, address, bytes);
    if (is_output && !is_read(kind))
        cover(&call.written, buffer, address, bytes);
    block.unlisted |=
        is_output && !is_read(kind) && (kind != WRITE || call.store_count == MOST_STORES);
    if (is_output && kind == WRITE)
        note_store((size_t)(address - buffer->start), bytes, site);
}

static void on_wait(Thread *thread)
{
    block.waited = true;
    block.met_others |= thread->state != IN_WARP_CALL;
}

static void on_thread_end(Thread *thread)
{
    if (!(warp_of(thread)->live & ~lane_bit(thread->lane)))
        block.finished_warps |= 1u << thread->warp;
}

static void on_block_end(Block *finished)
{
    (void)finished;
    block.finished = true;
}

static int by_entry(const void *one, const void *other)
{
    const Store *a = one, *b = other;
    return a->entry != b->entry ? (a->entry > b->entry) - (a->entry < b->entry)
                                : (a->block > b->block) - (a->block < b->block);
}

// An entry that is stored again brings the grid no nearer to covering the output.
static size_t count_entries(Store *first, size_t count)
{
    size_t entries = 0;
    qsort(first, count, sizeof *first, by_entry);
    for (size_t i = 0; i < count; i++)
        entries += i == 0 || first[i].entry != first[i - 1].entry;
    return entries;
}

static cudaError_t run_block(Launch launch, uint64_t rank)
{
    size_t first = call.store_count;
    block = (struct SampledBlock){0};
    launch.first_block = rank;
    launch.block_limit = 1;
    cudaError_t error = emu_run_grid(&launch);

    if (!block.unlisted)
        call.written.in_block = (double)(count_entries(stores + first, call.store_count - first) *
                                         element_size(instance.output->element));
    for (Store *it = stores + first; it < stores + call.store_count; it++)
        it->settled = settled_warps() >> it->thread / emu_warp_size & 1;
    call.look.patience = has_results() ? 0 : call.look.patience;
    call.accesses += fmin(block.accesses, call.look.accesses);
    double warps = emu_grid.warp_count;
    if (!block.finished) // as a guess, its other warps store as much as the finished ones
        call.written.in_block *= has_results() ? warps / __builtin_popcount(settled_warps()) : 0;

    // A later launch that starts from a workspace adds up what an earlier one has read.
    bool second_step =
        block.accesses < call.look.accesses && call.read.in_block == 0 && call.read.most > 0;
    call.read.unsure |= !block.finished && !second_step;
    call.cut_short |= !block.finished;
    end_block_for(&call.read, rank + 1 == emu_grid.block_count);
    end_block_for(&call.written, rank + 1 == emu_grid.block_count);
    return error;
}

// ---- A launch ----

// The emulator keeps no records of who touched so large an array.
static void find_race(Store *first, size_t count)
{
    qsort(first, count, sizeof *first, by_entry);
    for (const Store *it = first + 1; it < first + count; it++)
        if (it->entry == it[-1].entry && it->block != it[-1].block) {
            emu_find(ALWAYS, it->site,
                     "An index may have outgrown its type: blockIdx.x * blockDim.x has 32 bits, "
                     "and a float only 24. Work it out in size_t.",
                     "a race between blocks: blocks %u and %u both wrote element %zu of %s",
                     it[-1].block, it->block, it->entry, instance.output->name);
            call.written.unsure = true; // the gaps that this leaves are not the grid's fault
            return;
        }
}

// The last block and the first, then their neighbours, and then some spread evenly between.
static uint64_t rank_of_sample(uint64_t i, uint64_t count)
{
    uint64_t blocks = call.look.blocks, at_the_ends = 3 * blocks / 4,
             between = blocks - at_the_ends;
    if (i < at_the_ends || count <= blocks)
        return i % 3 == 0 ? count - 1 - i / 3 : i - i / 3 - 1;
    uint64_t gap = count - at_the_ends; // of blocks, from the last of the first ones on
    return blocks / 2 + (2 * (i - at_the_ends) + 1) * gap / (2 * between);
}

static bool is_sampled(uint64_t rank, uint64_t count)
{
    for (uint64_t i = 0; i < call.look.blocks && i < count; i++)
        if (rank_of_sample(i, count) == rank)
            return true;
    return false;
}

// Returns whether they all came to their end.
static bool run_other_blocks(const Launch *launch, uint64_t count, cudaError_t *error)
{
    double accesses = call.accesses;
    for (uint64_t rank = 0; rank < count && block.finished && !*error && !emu_has_found(); rank++)
        if (!is_sampled(rank, count))
            *error = run_block(*launch, rank);
    call.accesses = accesses;
    return block.finished;
}

static cudaError_t run_sample(const Launch *launch)
{
    dim3 grid = launch->config.grid;
    uint64_t count = (uint64_t)grid.x * grid.y * grid.z, ran = 0, unknown = 0;
    bool skipped = launch->cooperative || call.accesses > BLOCKS_A_CALL * call.look.accesses;
    bool whole = true;
    size_t earlier = call.store_count;
    double steps = 0;
    cudaError_t error = cudaSuccess;
    for (; !skipped && ran < call.look.blocks && ran < count && !error && !emu_has_found(); ran++) {
        error = run_block(*launch, rank_of_sample(ran, count));
        whole &= block.finished;
        unknown += !block.finished && !has_results();
        steps = fmax(steps, (double)steps_of(&emu_grid));
    }
    if (whole && ran > 0 && ran < count && call.written.in_launch == 0 &&
        (double)count * steps <= call.look.spare_steps) {
        call.look.spare_steps -= (double)count * steps;
        whole = run_other_blocks(launch, count, &error);
        ran = whole ? count : ran;
    }
    call.steps += (double)count * steps + (whole ? 0 : 2 * instance.cost.steps);
    call.read.unsure |= skipped;
    call.written.unsure |= skipped;
    end_launch_for(&call.read, launch, (double)(count - ran));
    end_launch_for(&call.written, launch, (double)(count - ran + unknown));
    find_race(stores + earlier, call.store_count - earlier);

    if (!whole || ran < count) { // the other blocks might have changed what earlier launches stored
        size_t kept = 0;
        for (size_t i = earlier; i < call.store_count; i++)
            if (stores[i].settled)
                stores[kept++] = stores[i];
        call.store_count = kept;
        leave_out();
    }
    return error;
}

// ---- The host ----

static void give_host_junk(void)
{
    if (!call.host_has_junk)
        report_phase(CALLING_ON_JUNK);
    call.host_has_junk = call.meaningless = call.read.unsure = true;
}

static void on_host_access(Buffer *buffer, const char *address, size_t bytes, AccessKind kind,
                           Site site)
{
    (void)buffer, (void)address, (void)bytes, (void)site;
    if (is_read(kind) && ever_left_out)
        give_host_junk();
}

// A copy of rows may read on beyond `bytes`, so a small input is filled to its end.
static bool skips_copy(const void *to, const void *from, size_t bytes, bool host_waits)
{
    (void)host_waits;
    const Buffer *buffer = emu_buffer_at(from);
    const Operand *source = operand_in(buffer), *target = operand_in(emu_buffer_at(to));
    bool skipped = (call.bytes_copied += (double)bytes) > MOST_BYTES_COPIED;
    bool known = !buffer || (source && source->role == INPUT ? buffer->size <= MOST_BYTES_COPIED
                                                             : !ever_left_out);
    output_is_junk &= target != instance.output;
    if (buffer && source && !skipped)
        touch(source, from, known ? buffer->size : bytes);
    if (target && !skipped)
        touch(target, to, bytes);

    call.read.unsure |= source && source == call.read.operand;
    if (target == instance.output) {
        call.written.unsure = true;
        call.store_count = 0;
    }
    if (skipped)
        leave_out();
    if (from && (skipped || !known))
        give_host_junk();
    return skipped;
}

// ---- The call ----

static Listener sampler = {.take_launch = run_sample,
                           .access = on_access,
                           .thread_waits = on_wait,
                           .thread_ends = on_thread_end,
                           .block_ends = on_block_end,
                           .host_access = on_host_access,
                           .copy = skips_copy};

void sampler_start(void)
{
    emu_device.sm_count = SAMPLED_SM_COUNT;
    emu_device.capacity = (size_t)80 << 30;
    emu_device.lazy_memory = true;
}

void sampler_begin(Look look)
{
    const Operand *largest = NULL;
    FOR_EACH_OPERAND (it)
        if (it->role == INPUT && (!largest || entry_count(it) > entry_count(largest)))
            largest = it;
    if (look.spare_steps > 0 && !call.meaningless) // it read no incomplete workspace
        ever_left_out = false;
    call =
        (struct Call){look, .written = {.operand = instance.output}, .read = {.operand = largest}};
    output_is_junk = !is_integer(instance.output->element);
    lazy_inputs_begin();
    emu_listen(&sampler);
}

Sampled sampler_end(void)
{
    emu_unlisten(&sampler);
    output_is_junk = false;
    call.written.unsure |= call.meaningless; // as when the last block to finish does the storing
    bool seems_short = call.cut_short && call.written.most > 0 && falls_short(&call.written);
    if (!call.cut_short)
        find_shortfall(&call.written, "written");
    find_shortfall(&call.read, "read");
    return (Sampled){stores,           call.meaningless ? 0 : call.store_count,
                     call.meaningless, call.met_workspace,
                     seems_short,      call.steps};
}
