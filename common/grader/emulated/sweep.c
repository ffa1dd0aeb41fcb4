// A thread for each row and a block for each row differ a thousandfold in what they cost to
// emulate, so no one list of shapes suits both. The sweep spends a budget instead. It counts the
// emulator's steps and not seconds, so that a file meets the same shapes on every machine.

#include "emulated.h"

// In the emulator's steps: for all the ragged shapes, and for the last call of each kind of long
// one.
static const double RAGGED_BUDGET = 14e6, LONG_BUDGET = 21e6, ROUND_BUDGET = 3e6;
static const double BULKY_BUDGET = 15e6, CHEAP_CALL = 1e5, COSTLY_AT_SIZE_1 = 5e6;

// Once this is spent, whether on shapes that are always tried or by a bad guess, the rest are left.
static const double WHOLE_BUDGET = 50e6;

// A loop that touches no memory takes time but no steps, so the clock is a backstop.
static const double LONGEST_CALL_MS = 2500;

// Each is four times the last, and no multiple of any block.
static const size_t LONG_SIDES[] = {259, 1031, 4099, 16411, 65539, 262147, 1048579};
enum { LONG_SIDES_ALWAYS_TRIED = 2, TALLEST_GRID = 65535 };

static const double CHEAP_TOGETHER = 500000, CHEAP_SIZE = 1e4, ONE_SIZE_BUDGET = 50e6;

// One function's trials so far.
typedef struct {
    const Task *task;
    size_t shapes, longest_side;
    double steps;
    double least_steps, least_ms; // of the call at size 1
    bool used_the_device;
} Trials;

static double effort; // scales the budgets

static bool is_spent(const Trials *trials)
{
    return trials->steps > effort * WHOLE_BUDGET;
}

static bool passes(Trials *trials, Shape shape, Pass first, double affordable)
{
    bool right = is_right_at(trials->task, shape, first, affordable);
    trials->steps += attempt.steps;
    trials->used_the_device |= traffic.tally.touched_memory;
    trials->shapes++;
    for (int d = 0; d < MAX_DIMENSIONS; d++)
        if (shape.n[d] > trials->longest_side)
            trials->longest_side = shape.n[d];
    return right;
}

// ---- Ragged shapes: 1, primes, and one either side of each block and tile ----

static bool is_right_on_ragged_shapes(Trials *trials)
{
    const Ragged *ragged = trials->task->ragged;
    size_t count = 0, always = 0;
    while (ragged[count].shape.n[0] != 0)
        count++;

    for (size_t i = 0; i < count; i++) {
        double allowance = effort * RAGGED_BUDGET * (double)(i + 1) / (double)count;
        if (!ragged[i].always && trials->steps > allowance)
            continue;
        bool both_passes = ragged[i].always && ++always <= 2;
        if (!passes(trials, ragged[i].shape, EXACT_PASS, both_passes ? INFINITY : CHEAP_CALL))
            return false;
    }
    return true;
}

// ---- Bulky shapes, for which a launcher may choose another kernel ----

// The cost may follow the number of terms, or the number of entries, which leaves out the last
// side.
static double growth_between(Shape from, Shape to, int sides)
{
    double entries = 1;
    for (int d = 0; d < sides - 1; d++)
        entries *= (double)to.n[d] / (double)from.n[d];
    return entries * fmax(1, (double)to.n[sides - 1] / (double)from.n[sides - 1]);
}

static bool is_right_on_bulky_shapes(Trials *trials)
{
    const Shape *latest = NULL;
    double end = trials->steps + effort * BULKY_BUDGET, steps = 0, ms = 0;
    for (const Shape *shape = trials->task->bulky; shape && shape->n[0] != 0; shape++) {
        double growth = latest ? growth_between(*latest, *shape, side_count(trials->task)) : 1;
        if (trials->steps + growth * steps > end || growth * ms > LONGEST_CALL_MS)
            continue;
        if (!passes(trials, *shape, shape->n[0] % 2 ? TIMED_PASS : EXACT_PASS, CHEAP_CALL))
            return false;
        latest = shape, steps = attempt.seen.steps, ms = attempt.seen.ms;
    }
    return true;
}

// ---- Long shapes, which outgrow a fixed grid or a fixed buffer ----

// How far one side has been stretched, with the others short.
typedef struct {
    double steps, growth; // of the latest call, and over the call before it
    double ms, ms_growth;
    unsigned tallest_grid;
} Stretch;

// A grid's height is limited. The task's huge shapes say how long a side it must hold.
static bool can_stretch(Stretch stretch, double budget)
{
    return stretch.steps + 3 * stretch.growth <= budget &&
           4 * stretch.ms_growth <= LONGEST_CALL_MS && 4.0 * stretch.tallest_grid <= TALLEST_GRID;
}

static bool is_right_when_stretched(Trials *trials, Stretch *stretch, Shape shape)
{
    if (!passes(trials, shape, EXACT_PASS, CHEAP_CALL))
        return false;
    double steps = attempt.seen.steps, ms = attempt.seen.ms;
    *stretch = (Stretch){steps, steps - fmax(stretch->steps, trials->least_steps), ms,
                         ms - fmax(stretch->ms, trials->least_ms), traffic.tally.tallest_grid};
    return true;
}

// After each ragged length comes a power of two, for the kernel that only round sizes get.
static bool is_right_on_long_shapes(Trials *trials)
{
    int sides = side_count(trials->task);
    Stretch stretches[2][MAX_DIMENSIONS] = {0};
    for (size_t i = 0; i < 2 * sizeof LONG_SIDES / sizeof *LONG_SIDES; i++)
        for (int d = 0; d < sides; d++) {
            bool round = i % 2, always = !round && i / 2 < LONG_SIDES_ALWAYS_TRIED;
            double budget = effort * (round ? ROUND_BUDGET : LONG_BUDGET) / sides;
            if (!always && (is_spent(trials) || !can_stretch(stretches[round][d], budget)))
                continue;
            Shape shape = round ? (Shape){{4, 4, 4}} : (Shape){{2, 2, 2}};
            shape.n[d] = round ? (size_t)256 << i : LONG_SIDES[i / 2];
            if (!is_right_when_stretched(trials, &stretches[round][d], shape))
                return false;
        }
    return true;
}

// ---- A huge fixed grid, whose every call is costly: one ragged shape, and each side long ----

static bool is_right_on_few_shapes(Trials *trials)
{
    Shape shape = {{0}};
    for (const Ragged *ragged = trials->task->ragged; ragged->shape.n[0] != 0; ragged++)
        shape = ragged->always ? ragged->shape : shape;
    bool right = passes(trials, shape, TIMED_PASS, 0);
    for (int d = 0; right && d < side_count(trials->task) && !is_spent(trials); d++) {
        shape = (Shape){{2, 2, 2}};
        shape.n[d] = 65539;
        right = passes(trials, shape, EXACT_PASS, 0);
    }
    return right;
}

// ---- The whole sweep ----

static bool did_nothing(void)
{
    return attempt.seen.launches == 0 && is_untouched(0);
}

// Returns 1 if it does nothing, for in_a_child's sake.
static double does_nothing_at(const Task *task, Shape shape)
{
    attempt_begin(task, shape);
    attempt_fill(EXACT_PASS);
    bool nothing = attempt_run() && did_nothing();
    report_take_findings();
    instance_end();
    return nothing;
}

static void report_not_attempted(const Task *task)
{
    say("%s: not attempted; it launches no kernel yet\n", task->name);
    report_verdict("not-attempted", text_of("%s launches no kernel yet", task->name));
}

// The first call tells a skeleton from an attempt, and what any call will cost. Returns whether the
// sweep should go on.
static bool survives_first_call(Trials *trials)
{
    attempt_begin(trials->task, (Shape){{1, 1, 1}});
    attempt_fill(EXACT_PASS);
    bool clean = attempt_run(), idle = clean && did_nothing();
    trials->least_steps = attempt.seen.steps;
    trials->least_ms = attempt.seen.ms;
    bool right = idle || attempt_is_acceptable();
    instance_end();
    if (!idle || does_nothing_at(trials->task, trials->task->round) < 1)
        return right;
    report_not_attempted(trials->task);
    return false;
}

// A costly function leaves the file `costly`, and is not tried together with the others.
static bool is_right_everywhere(Trials *trials)
{
    if (trials->least_steps > COSTLY_AT_SIZE_1) {
        report_to("costly", "%g\n", trials->least_steps);
        return is_right_on_few_shapes(trials);
    }
    return is_right_on_ragged_shapes(trials) && is_right_on_bulky_shapes(trials) &&
           is_right_on_long_shapes(trials);
}

void sweep(const Task *task)
{
    Trials done = {.task = task};
    effort = task->effort * budget_share();
    skip_idle_blocks(true);
    if (!survives_first_call(&done) || !is_right_everywhere(&done))
        return;
    list_swept_launches();
    if (done.used_the_device)
        say("%s: right in the emulator at %zu sizes, with sides up to %zu\n", task->name,
            done.shapes, done.longest_side);
    else
        report_failure("%s does its work on the host, and not in a kernel", task->name);
}

void sweep_together(const Task *task)
{
    Trials done = {.task = task};
    skip_idle_blocks(true);
    for (const Ragged *ragged = task->ragged; ragged->shape.n[0] != 0; ragged++)
        if ((ragged->always || done.steps <= CHEAP_TOGETHER) &&
            !passes(&done, ragged->shape, TIMED_PASS, -1))
            return;
    say("all together: right in %s\n", task->name);
}

// A sample, out of sight, tells what all the blocks would cost.
void try_one_size(const Task *task)
{
    Shape shape = fit_shape(task, shape_from(task, stage_arguments[0]));
    double cost = task_cost(task, shape).steps;
    bool whole = cost <= CHEAP_SIZE || task->on_host || task->judge;
    if (in_a_child(does_nothing_at, task, task->round) > 0) {
        report_not_attempted(task);
        return;
    }
    if (!whole) {
        double steps = in_a_child(sample_shape, task, shape);
        whole = (steps < 0 ? 100 * cost : steps) <= ONE_SIZE_BUDGET;
    }
    if (!whole) {
        sample_shape(task, shape);
        say("%s: no mistake in a few blocks at %s, which is too large to emulate in full\n",
            task->name, size_in_words(task, shape));
        return;
    }
    skip_idle_blocks(true);
    if (is_right_at(task, shape, EXACT_PASS, INFINITY))
        say("%s: right in the emulator at %s\n", task->name, size_in_words(task, shape));
}
