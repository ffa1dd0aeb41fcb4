#include "emulated.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Host code may size its grid by the card, so every machine counts on the same one.
static const char CARD[] = "h100";
enum { SECTOR_BYTES = 32 };

static const char *const count_names[] = {
    [BLOCKS_AT_WORK] = "blocks that share the work",
    [THREADS_AT_WORK] = "threads at work at once",
    [TENSOR_MULTIPLY_ADDS] = "multiply-adds on tensor cores",
    [GLOBAL_BYTES] = "bytes of global memory, in whole sectors,",
    [UNUSED_BYTES] = "unused bytes in the sectors touched",
    [SECTOR_SPREAD] = "sectors touched for each that would do",
    [GLOBAL_REQUESTS] = "requests by warps to global memory",
    [NARROW_BYTES] = "bytes loaded from global memory less than 16 at a time",
    [LOADED_BYTES] = "bytes loaded from global or shared memory",
    [SHARED_BYTES] = "bytes moved to or from shared memory",
    [BANK_CONFLICTS] = "bank conflicts",
    [ATOMICS] = "atomics",
    [GLOBAL_ATOMICS] = "atomics in global memory",
    [BUS_BYTES] = "bytes copied over the bus",
    [WAITS] = "waits for the device",
    [LAUNCHES] = "launches, copies and fills",
};

// ---- Counting one call ----

typedef struct {
    const Task *task;
    Shape shape;
    EmuEstimate estimate;
    double steps;
    double useful_bytes; // no sensible kernel asks global memory for more
} Call;

// On the zeros of new memory, a kernel that skips zeros would seem to do no work.
static void fill_input(Buffer *buffer, const char *address, size_t bytes, AccessKind kind,
                       Site site)
{
    (void)kind, (void)site;
    const Operand *operand = operand_in(buffer);
    if (operand && !operand->host && operand->role != OUTPUT)
        touch(operand, address, bytes);
}

static void count_samples(const Task *task, Call *call)
{
    static Listener filler = {.access = fill_input};
    emu_sample_on(emu_card_named(CARD));
    instance_begin_sampled(task, call->shape);
    instance_fill(TIMED_PASS, 1);
    instance_copy_in();

    emu_estimate_begin(emu_card_named(CARD));
    if (!task->on_host) {
        lazy_inputs_begin();
        emu_listen(&filler);
    }
    instance_call(task->function, ON_DEVICE);
    emu_unlisten(&filler);
    call->estimate = emu_estimate_end((EmuWork){0});
    call->useful_bytes = fmax(4 * instance.cost.bytes, 8 * instance.cost.steps);
    instance_end();
    emu_sample_off();
}

// For a task that iterates, and so acts on what it has computed.
static void count_in_full(const Task *task, Call *call)
{
    instance_begin(task, call->shape);
    instance_fill(TIMED_PASS, 1);
    instance_copy_in();

    emu_estimate_begin(emu_card_named(CARD));
    instance_call(task->function, ON_DEVICE);
    call->estimate = emu_estimate_end((EmuWork){0});
    call->useful_bytes = INFINITY;
    instance_copy_out();
    if (!output_is_right())
        strcpy(call->estimate.failure, "the result is wrong");
    instance_end();
}

// Goals at one size follow each other, so it is enough to remember the latest call.
static const Call *call_at(const Task *task, Shape shape)
{
    static Call latest;
    if (latest.task != task || memcmp(&latest.shape, &shape, sizeof shape) != 0) {
        latest = (Call){task, shape, .steps = task_cost(with_defaults(task), shape).steps};
        (task->judge ? count_in_full : count_samples)(with_defaults(task), &latest);
    }
    return &latest;
}

// ---- Reading a count from it ----

static double count_of(const Call *call, Count count)
{
    const EmuCounts *c = &call->estimate.counts;
#define GLOBAL(field) (c->global_loads.field + c->global_stores.field + c->global_atomics.field)
#define SHARED(field) (c->shared_loads.field + c->shared_stores.field + c->shared_atomics.field)

    // Blocks that only look busy add nothing, once the work that there is has been shared out.
    double work = fmin(GLOBAL(bytes), call->useful_bytes);
    switch (count) {
    case BLOCKS_AT_WORK:
        return round(work / fmax(1, c->busiest_block_bytes));
    case THREADS_AT_WORK:
        return round(work / fmax(1, c->busiest_thread_bytes));
    case TENSOR_MULTIPLY_ADDS:
        return c->tensor_flops / 2;
    case GLOBAL_BYTES:
        return SECTOR_BYTES * GLOBAL(sectors) + c->bytes_on_device;
    case UNUSED_BYTES:
        return SECTOR_BYTES * GLOBAL(sectors) - GLOBAL(distinct_bytes);
    case SECTOR_SPREAD:
        return GLOBAL(sectors) / fmax(1, GLOBAL(packed_sectors));
    case GLOBAL_REQUESTS:
        return GLOBAL(requests);
    case NARROW_BYTES:
        return c->global_loads.bytes - c->global_loads.wide_bytes;
    case LOADED_BYTES:
        return c->global_loads.bytes + c->shared_loads.bytes;
    case SHARED_BYTES:
        return SHARED(bytes);
    case BANK_CONFLICTS:
        return SHARED(conflicts);
    case ATOMICS:
        return c->global_atomics.lanes + c->shared_atomics.lanes;
    case GLOBAL_ATOMICS:
        return c->global_atomics.lanes;
    case BUS_BYTES:
        return c->bytes_to_device + c->bytes_to_host;
    case WAITS:
        return c->syncs;
    case LAUNCHES:
        return c->launches + c->copies + c->fills;
    case NO_COUNT:
        break;
    }
    return 0;
}

// Three digits, but no exponent for a large number.
static int digits_for(double number)
{
    return number < 999 ? 3 : 15;
}

Progress check_goal(const Goal *goal, char text[GOAL_TEXT_SIZE])
{
    const Task *task = goal->task ? goal->task : spec.tasks;
    Shape shape = goal->shape.n[0] ? goal->shape : task->full;
    const Call *call = call_at(task, shape);
    const char *size = size_in_words(task, shape);
    if (call->estimate.failure[0]) {
        snprintf(text, GOAL_TEXT_SIZE, "At %s it cannot be counted: %.200s.", size,
                 call->estimate.failure);
        return GOAL_UNCOUNTED;
    }

    double count = count_of(call, goal->count);
    char per[80] = "";
    if (goal->per) {
        count *= fmax(1, strtod(goal->per, NULL)) / call->steps;
        snprintf(per, sizeof per, " for each %s", goal->per);
    }
    bool met = goal->at_least ? count >= goal->limit : count <= goal->limit;
    count = count < 999 ? count : round(count);
    snprintf(text, GOAL_TEXT_SIZE, "At %s, %s%s: %.*g. The goal is at %s %g.", size,
             count_names[goal->count], per, digits_for(count), count,
             goal->at_least ? "least" : "most", goal->limit);
    return met ? GOAL_MET : GOAL_MISSED;
}
