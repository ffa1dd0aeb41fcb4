#include "emulated.h"

// Host code may size its grid by the card, so every machine counts on the same one.
static const char CARD[] = "h100";
enum { SECTOR_BYTES = 32 };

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

typedef struct {
    const char *name;
    double value;
} Figure;

static Figure figure_of(const Call *call, Count count)
{
    const EmuCounts *c = &call->estimate.counts;
#define GLOBAL(field) (c->global_loads.field + c->global_stores.field + c->global_atomics.field)
#define SHARED(field) (c->shared_loads.field + c->shared_stores.field + c->shared_atomics.field)

    // Blocks that only look busy add nothing, once the work that there is has been shared out.
    double work = fmin(GLOBAL(bytes), call->useful_bytes);
    const Figure figures[] = {
        [BLOCKS_AT_WORK] = {"blocks that share the work",
                            round(work / fmax(1, c->busiest_block_bytes))},
        [THREADS_AT_WORK] = {"threads at work at once",
                             round(work / fmax(1, c->busiest_thread_bytes))},
        [TENSOR_MULTIPLY_ADDS] = {"multiply-adds on tensor cores", c->tensor_flops / 2},
        [GLOBAL_BYTES] = {"bytes of global memory, in whole sectors,",
                          SECTOR_BYTES * GLOBAL(sectors) + c->bytes_on_device},
        [UNUSED_BYTES] = {"unused bytes in the sectors touched",
                          SECTOR_BYTES * GLOBAL(sectors) - GLOBAL(distinct_bytes)},
        [SECTOR_SPREAD] = {"sectors touched for each that would do",
                           GLOBAL(sectors) / fmax(1, GLOBAL(packed_sectors))},
        [GLOBAL_REQUESTS] = {"requests by warps to global memory", GLOBAL(requests)},
        [NARROW_BYTES] = {"bytes loaded from global memory less than 16 at a time",
                          c->global_loads.bytes - c->global_loads.wide_bytes},
        [LOADED_BYTES] = {"bytes loaded from global or shared memory",
                          c->global_loads.bytes + c->shared_loads.bytes},
        [SHARED_BYTES] = {"bytes moved to or from shared memory", SHARED(bytes)},
        [BANK_CONFLICTS] = {"bank conflicts", SHARED(conflicts)},
        [ATOMICS] = {"atomics", c->global_atomics.lanes + c->shared_atomics.lanes},
        [GLOBAL_ATOMICS] = {"atomics in global memory", c->global_atomics.lanes},
        [BUS_BYTES] = {"bytes copied over the bus", c->bytes_to_device + c->bytes_to_host},
        [WAITS] = {"waits for the device", c->syncs},
        [LAUNCHES] = {"launches, copies and fills", c->launches + c->copies + c->fills},
    };
    return figures[count];
}

Progress check_goal(const Goal *goal, char **text)
{
    const Task *task = goal->task ? goal->task : spec.tasks;
    Shape shape = goal->shape.n[0] ? goal->shape : task->full;
    const Call *call = call_at(task, shape);
    const char *size = size_in_words(task, shape);
    if (call->estimate.failure[0]) {
        *text = text_of("At %s it cannot be counted: %.200s.", size, call->estimate.failure);
        return GOAL_UNCOUNTED;
    }

    Figure figure = figure_of(call, goal->count);
    double count = figure.value;
    if (goal->per)
        count *= fmax(1, strtod(goal->per, NULL)) / call->steps;
    const char *per = goal->per ? text_of(" for each %s", goal->per) : "";
    bool met = goal->at_least ? count >= goal->limit : count <= goal->limit;
    count = count < 999 ? count : round(count);
    int digits = count < 999 ? 3 : 15; // so that a large number gets no exponent
    *text = text_of("At %s, %s%s: %.*g. The goal is at %s %g.", size, figure.name, per, digits,
                    count, goal->at_least ? "least" : "most", goal->limit);
    return met ? GOAL_MET : GOAL_MISSED;
}
