// The shapes that are only sampled, and the check of what the sampled blocks store.

#include "emulated.h"

// A doubt is settled on more blocks, or on longer ones.
enum { FIRST_BLOCKS = 4, MORE_BLOCKS = 64, ALL_BLOCKS = 1 << 20 };
static const Look BRIEF = {FIRST_BLOCKS, .accesses = 150e3, .patience = 3e6};
static const Look HURRIED = {FIRST_BLOCKS, .accesses = 150e3};
static const Look THOROUGH = {FIRST_BLOCKS, .accesses = 5e6, .patience = 3e6, .spare_steps = 100e6};
static const Look TO_THE_END = {FIRST_BLOCKS, .accesses = 70e6};
static const Look FIRST_STORES = {.blocks = 4096, .accesses = 64};
static const double PATIENCE_AT_FULL_SIZE = 20e6;

// In the emulator's steps.
static const double CHEAP_IN_FULL = 2e6;

// In terms: what the right answers of one shape may cost.
static const double ANSWERS_BUDGET = 2e6;

// Just over 48 KB for a launch that stages 4 to 64 bytes for each element of a side, exactly 48 and
// 64 KB of floats, just over 64 KB, and just over the 227 KB that a kernel can opt in to. Then
// 65,535 blocks, and more than that at one or 32 elements each.
static const size_t LIMITS[] = {769,   1537,  3073,  6145,  12288, 12289,
                                16384, 16385, 58113, 65535, 65536, 2097155};
enum { MOST_HALVINGS = 8, LEAST_HALVED_SIDE = 16, SWEPT_STEPS = 1 << 20 };
enum { SHORT_SIDE = 3, SIDE_THAT_ANY_GRID_MUST_HOLD = 65539, MOST_BYTES_TO_FILL = 64 << 20 };

static size_t shapes_tried, entries_checked;
static bool follows_sweep; // unless one size is sampled alone

// The emulator reserves addresses for the operands and the student's workspace, but no memory.
static void require_room(const Task *task, Shape shape, double copies)
{
    double bytes = copies * task_cost(task, shape).bytes;
    void *room = NULL;
    if (cudaMalloc(&room, (size_t)bytes) == cudaSuccess && cudaFree(room) == cudaSuccess)
        return;
    report_verdict(
        "not-judged",
        text_of("%s could not be sampled at %s: this machine does not let the emulator reserve "
                "addresses for %.2g GB. Is there a `ulimit -v`?",
                task->name, size_in_words(task, shape), bytes * 1e-9));
    report_finish();
}

// Where the spec has `answers` too, one entry is taken to cost as much as a row.
static void check_stores(Sampled sampled)
{
    const Operand *out = instance.output;
    double terms = fmax(instance.cost.steps / (double)entry_count(out),
                        instance.task->answers ? (double)out->cols : 1);
    size_t stride = (size_t)((double)sampled.store_count * terms / ANSWERS_BUDGET) | 1;
    for (size_t i = 0; instance.task->answer && i < sampled.store_count; i += stride) {
        Store store = sampled.stores[sampled.store_count - 1 - i];
        double value = load_element(out->device, out->element, store.entry);
        Answer answer = right_answer(store.entry);
        entries_checked++;
        if (is_close(value, answer))
            continue;
        bool nearly = fabs(value - answer.value) * terms < 0.1 * answer.magnitude;
        emu_find(ALWAYS, store.site,
                 isnan(value) ? "Was it made from the output's old contents? They are not zero."
                 : nearly     ? "It has too little precision here, and had enough at smaller sizes."
                              : ONLY_WHEN_LARGE,
                 "%s", entry_in_words(store.entry, WRONG, value));
        return;
    }
}

typedef struct {
    Sampled sampled;
    bool in_doubt; // the grid seems too small, but the blocks that ran may be the less busy ones
} Impression;

static Impression look_at(const Task *task, Shape shape, Look look, bool is_first,
                          bool may_be_too_tall)
{
    look.patience *= budget_share();
    instance_begin_sampled(task, shape);
    report_enter();
    sampler_begin(look);
    watch_begin();
    instance_call(task->function, ON_DEVICE);
    Watched seen = watch_end();
    report_phase(JUDGING);

    bool excused = may_be_too_tall && seen.refusal && traffic.tally.tallest_grid > 65535;
    if (excused)
        cudaGetLastError();
    bool wrong = emu_take_finding();
    Sampled sampled = sampler_end();
    bool falls_short = emu_take_finding() && !wrong;
    bool in_doubt = falls_short && !seen.refusal && is_first;
    if (in_doubt || (falls_short && seen.refusal))
        report_take_findings();
    if (falls_short && seen.refusal && !excused) // that is why the grids fell short
        report_finding(seen.refusal, "Keep within the limit, and let each block stride on.");
    if (!wrong && !falls_short && !seen.refusal)
        check_stores(sampled);
    if (!wrong && !falls_short && seen.launches == 0 && follows_sweep) {
        report_finding("the work is done on the host, and not in a kernel", ONLY_WHEN_LARGE);
        wrong = true;
    }
    if (emu_take_finding() || wrong || (falls_short && !in_doubt && !excused)) {
        report_fault();
        report_finish();
    }
    instance_end();
    return (Impression){sampled, in_doubt};
}

static Sampled try_shape(const Task *task, Shape shape, Look look, bool may_be_too_tall)
{
    static bool warps_mislead;
    size_t checked_before = entries_checked;
    shapes_tried++;
    Impression first = look_at(task, shape, look, true, may_be_too_tall);
    if (first.in_doubt) {
        look.blocks = first.sampled.steps <= CHEAP_IN_FULL ? ALL_BLOCKS : MORE_BLOCKS;
        look_at(task, shape, look, false, may_be_too_tall);
    } else if (first.sampled.seems_short && !warps_mislead) {
        look_at(task, shape, TO_THE_END, false, may_be_too_tall);
        warps_mislead = true;
    }
    if (follows_sweep)
        ask_for_closer_look(task, shape, first.sampled, entries_checked > checked_before);
    return first.sampled;
}

static void start(void)
{
    unsetenv("EMU_TIME_LIMIT"); // to be slow at such a size is no mistake
    sampler_start();
}

// Blocks that store the same entries may lie far apart in the grid, but mostly do so from the
// start.
static double sample_with(Look look, const Task *task, Shape shape)
{
    start();
    require_room(task, shape, 2);
    if (memcmp(&shape, &task->full, sizeof shape) == 0)
        look.patience = PATIENCE_AT_FULL_SIZE;
    Sampled first = try_shape(task, shape, look, false);
    if (!first.needs_all)
        look_at(task, shape, FIRST_STORES, true, false);
    return first.steps;
}

double sample_shape(const Task *task, Shape shape)
{
    return sample_with(BRIEF, task, shape);
}

void sample_thoroughly(const Task *task, Shape shape)
{
    sample_with(THOROUGH, task, shape);
}

// The full size halved again and again, smallest first: each just past that, and then exactly so.
static void sample_fractions_of_full_size(const Task *task)
{
    for (int halvings = MOST_HALVINGS; halvings > 0; halvings--) {
        Shape round = task->full, ragged = task->full;
        for (int d = 0; d < side_count(task); d++)
            if (task->full.n[d] >> halvings >= LEAST_HALVED_SIDE) {
                round.n[d] >>= halvings;
                ragged.n[d] = round.n[d] + 3 + 4 * (size_t)d;
            }
        if (!memcmp(&round, &ragged, sizeof round) || task_cost(task, round).steps < SWEPT_STEPS)
            continue;
        require_room(task, ragged, 2);
        try_shape(task, ragged, BRIEF, false);
        try_shape(task, round, HURRIED, false);
    }
}

// A grid of tiles may be too tall for the longest side: the exercises do not ask for that many.
static void sample_hardware_limits(const Task *task)
{
    for (size_t i = 0; i < sizeof LIMITS / sizeof *LIMITS; i++)
        for (int d = 0; d < side_count(task); d++) {
            Shape shape = {{SHORT_SIDE, SHORT_SIDE, SHORT_SIDE}};
            shape.n[d] = LIMITS[i];
            if (task->fill && task_cost(task, shape).bytes > MOST_BYTES_TO_FILL)
                continue;
            require_room(task, shape, 2);
            try_shape(task, shape, HURRIED, LIMITS[i] > SIDE_THAT_ANY_GRID_MUST_HOLD);
        }
}

// For a launcher that picks a kernel of whole tiles or vectors, and forgets to test one side.
static void sample_nearly_round_shapes(const Task *task)
{
    const Shape round = side_count(task) == 2 ? (Shape){{1024, 1024}} : (Shape){{256, 256, 64}};
    for (size_t extra = 1; extra <= 4 && side_count(task) > 1; extra *= 4)
        for (int d = 0; d < side_count(task); d++) {
            Shape shape = round;
            shape.n[d] += extra;
            try_shape(task, shape, BRIEF, false);
        }
}

// A swizzle of the blocks may go wrong only with many tiles each way, and then in any one of them.
static void sample_many_tiles(const Task *task)
{
    Shape shape = {{1159, 1291, SHORT_SIDE}}; // over nine tiles of 128 by over ten
    if (side_count(task) > 1)
        ask_for_all_blocks(task, shape, try_shape(task, shape, HURRIED, false).steps);
}

// Host pointers cannot be filled lazily, and a function with only a `judge` acts on its results.
void sample_huge_shapes(const Task *task)
{
    if (task->on_host || task->judge)
        return;
    follows_sweep = true;
    start();
    sample_hardware_limits(task);
    sample_fractions_of_full_size(task);
    sample_nearly_round_shapes(task);
    sample_many_tiles(task);
    for (const Shape *shape = task->huge; shape && shape->n[0] != 0; shape++)
        sample_shape(task, *shape);
    ask_for_last_looks(task);
    say("%s: no mistake in a few blocks at each of %zu larger sizes; ", task->name, shapes_tried);
    if (entries_checked)
        say("%zu results checked\n", entries_checked);
    else
        say("results need all the blocks\n");
}

void sample_shapes_beyond(const Task *task)
{
    start();
    for (const Shape *shape = task->beyond; shape && shape->n[0] != 0; shape++) {
        require_room(task, *shape, 1);
        try_shape(task, *shape, HURRIED, false);
    }
}
