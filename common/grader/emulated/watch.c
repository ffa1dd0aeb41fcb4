// Listens to the emulator during a call.

#include "emulated.h"
#include <time.h>

enum { MOST_IDLE_THREADS = 1 << 18, MOST_ALLOCATIONS = 256, SMALL_BLOCK = 256 };

Traffic traffic;

static const char *allocations[MOST_ALLOCATIONS];
static size_t allocation_count;

// The first bytes that have gone one way, by a copy or through memory that both sides may touch.
typedef struct {
    _Alignas(double) char bytes[1 << 18];
    size_t used;
} Log;

static Log logs[2];     // by Direction
static clock_t started; // in processor time, so that a busy machine does not make a call look slow

// ---- Memory ----

static bool log_bytes(Direction direction, const void *from, size_t bytes)
{
    Log *log = &logs[direction];
    if (bytes > sizeof log->bytes - log->used)
        return false;
    memcpy(log->bytes + log->used, from, bytes);
    log->used += (bytes + 7) / 8 * 8;
    return true;
}

static void count_access(Buffer *buffer, const char *address, size_t bytes, AccessKind kind,
                         Site site)
{
    (void)site;
    if (!is_read(kind) || buffer->space >= SHARED)
        return;
    traffic.bytes_read += (double)bytes;
    if (emu_host_may_touch(buffer))
        log_bytes(TO_DEVICE, address, bytes);
}

static void count_host_access(Buffer *buffer, const char *address, size_t bytes, AccessKind kind,
                              Site site)
{
    (void)site;
    if (is_read(kind) && emu_host_may_touch(buffer) && emu_holds(buffer, address, bytes))
        log_bytes(TO_HOST, address, bytes);
}

static bool count_copy(const void *to, const void *from, size_t bytes, bool host_waits)
{
    (void)host_waits;
    if (!from)
        return false;
    const Buffer *source = emu_buffer_at(from), *target = emu_buffer_at(to);
    FOR_EACH_OPERAND (it)
        if (source && (void *)source->start == it->device)
            traffic.bytes_downloaded[it - instance.operands] += (double)bytes;
    // What only goes back the way that it came is not the host's own.
    const Log *came = &logs[TO_HOST];
    if ((!source || emu_host_may_touch(source)) && !memmem(came->bytes, came->used, from, bytes))
        log_bytes(TO_DEVICE, from, bytes);
    // Pinned or managed memory counts when the host reads it. A log with a gap could accuse
    // wrongly.
    if (source && !target && !log_bytes(TO_HOST, from, bytes))
        logs[TO_HOST].used = 0;
    return false;
}

static bool holds_as(const Log *log, Element stored, Element element, double value)
{
    for (size_t i = 0; i < log->used / element_size(stored); i++) {
        double sent = load_element(log->bytes, stored, i);
        if ((element == FLOATS ? (float)sent : sent) == value)
            return true;
    }
    return false;
}

bool has_gone(Direction direction, Element element, double value)
{
    const Log *log = &logs[direction];
    return holds_as(log, element, element, value) || holds_as(log, DOUBLES, element, value);
}

static void note_allocation(Buffer *buffer)
{
    if (buffer->space <= PINNED && allocation_count < MOST_ALLOCATIONS)
        allocations[allocation_count++] = buffer->base;
}

static const char *find_leak(void)
{
    for (size_t i = 0; i < allocation_count; i++) {
        const Buffer *buffer = emu_buffer_at(allocations[i]);
        if (buffer && !buffer->freed)
            return emu_site_text(buffer->made_at);
    }
    return NULL;
}

// ---- Launches ----

// For scripts/grader/launches.awk. Any kernel has enough registers for a small block.
static void list_new_launches(void)
{
    static size_t listed;
    static const void *kernel;
    static const char *symbol;
    size_t count;
    for (const EmuLaunch *launches = emu_launches(&count); listed < count; listed++) {
        const EmuLaunch *it = &launches[listed];
        if (it->threads <= SMALL_BLOCK && it->dynamic_shared == 0)
            continue;
        symbol = it->kernel == kernel ? symbol : emu_symbol_at(kernel = it->kernel);
        report_to("launches", "%s\t%s\t%s\t%s\t%u\t%zu\t%d\n", instance.task->name, report_place,
                  emu_site_text(it->site), symbol, it->threads, it->dynamic_shared, it->opted_in);
    }
}

static void skip_if_idle(Block *block)
{
    (void)block;
    if (emu_grid.idle_blocks * emu_grid.block_size > MOST_IDLE_THREADS &&
        emu_grid.next_block < emu_grid.end_block)
        emu_grid.next_block = emu_grid.end_block - 1;
}

void skip_idle_blocks(bool skip)
{
    static Listener skipper = {.block_begins = skip_if_idle};
    (skip ? emu_listen : emu_unlisten)(&skipper);
}

// A submission that reads a launch's error may well end the program there.
static void report_refusal(void)
{
    const char *refusal = emu_take_tally().refusal;
    if (refusal)
        report_finding(refusal, "The kernel never ran, and the program ended.");
}

// ---- The call ----

static Listener watcher = {.access = count_access,
                           .host_access = count_host_access,
                           .copy = count_copy,
                           .buffer_resets = note_allocation};

void watch_begin(void)
{
    if (!started)
        atexit(report_refusal);
    traffic = (Traffic){0};
    allocation_count = logs[TO_HOST].used = logs[TO_DEVICE].used = 0;
    emu_take_tally();
    emu_hold_warnings(true);
    emu_listen(&watcher);
    started = clock() + 1;
}

Watched watch_end(void)
{
    emu_unlisten(&watcher);
    EmuTally tally = traffic.tally = emu_take_tally();
    for (const EmuWarning *warning; (warning = emu_take_warning());) {
        EmuWarning *first = warning->kind == EMU_ARITHMETIC ? &traffic.arithmetic : &traffic.junk;
        *first = first->advice ? *first : *warning;
    }
    list_new_launches();
    traffic.leak = instance.task->on_host ? find_leak() : NULL;
    const EmuWarning *junk = &traffic.junk;
    return (Watched){.ms = 1e3 * (double)(clock() - started) / CLOCKS_PER_SEC,
                     .steps = (double)tally.steps,
                     .launches = (double)tally.launches,
                     .threads = (double)tally.threads,
                     .refusal = tally.refusal,
                     .junk = junk->advice ? text_of("%s: %s", junk->place, junk->text) : NULL};
}
