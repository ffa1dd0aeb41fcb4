// A launcher may keep a kernel for large sizes, which the sweep then never meets. Samples cannot
// check what it makes with atomics or from a workspace, nor see a few entries left out. So the
// first sampled shape that launches it gets a closer look, as do a few where samples say least.

#include "emulated.h"

// In the emulator's steps: for a run of every block with all the checks, and for one without the
// search for races, which is made only where the samples checked no result.
static const double CHECKED_BUDGET = 40e6, UNCHECKED_BUDGET = 400e6;
static const double ROUTINE_BUDGET = 70e6;  // for one of a kernel that the sweep did meet
static const double CHEAP_TO_REPEAT = 20e6; // a second call shows what the first left behind
static const double MOST_BYTES = 70 << 20;

// The same in every run of this program.
static const char *name_of(const EmuLaunch *launch)
{
    return text_of("%zx:%u", (uintptr_t)launch->kernel - (uintptr_t)sweep, launch->threads);
}

void list_swept_launches(void)
{
    size_t count;
    const EmuLaunch *launches = emu_launches(&count);
    for (size_t i = 0; i < count; i++)
        report_to("swept", "%s\n", name_of(&launches[i]));
}

static bool has_made_a_new_launch(void)
{
    static size_t known;
    size_t count;
    bool found = false;
    for (const EmuLaunch *all = emu_launches(&count); known < count; known++) {
        const EmuLaunch *first = all, *it = &all[known];
        while (first->kernel != it->kernel || first->threads != it->threads)
            first++;
        found |= first == it && !has_argument(name_of(it));
    }
    return found;
}

static bool met_a_new_launch;
static Shape with_most_results; // of those at which a launch was given up for want of a workspace
static Shape largest_whole;     // of those that need all their blocks, and can have them

static void ask(const Task *task, Shape shape, const char *how)
{
    report_to("closer", "%s %s\n", format_shape(shape, side_count(task), "x"), how);
}

static bool is_affordable(const Task *task, Shape shape, double steps, double budget)
{
    return task_cost(task, shape).bytes <= MOST_BYTES && steps <= budget_share() * budget;
}

void ask_for_all_blocks(const Task *task, Shape shape, double steps)
{
    if (is_affordable(task, shape, steps, ROUTINE_BUDGET))
        ask(task, shape, "unchecked");
}

static void note_for_last_looks(const Task *task, Shape shape, Sampled sampled)
{
    static size_t most_results = 1; // one result needs all the blocks
    static double most_terms;
    instance_describe(task, shape);
    if (sampled.met_workspace && entry_count(instance.output) > most_results)
        most_results = entry_count(instance.output), with_most_results = shape;
    double terms = instance.cost.steps;
    instance.task = NULL;
    if (sampled.needs_all && terms > most_terms &&
        is_affordable(task, shape, sampled.steps, ROUTINE_BUDGET))
        most_terms = terms, largest_whole = shape;
}

// A kernel may be right where it is first launched, and fall short only later.
void ask_for_last_looks(const Task *task)
{
    if (largest_whole.n[0] != 0)
        ask(task, largest_whole, "unchecked");
    if (with_most_results.n[0] != 0)
        ask(task, with_most_results, "sampled");
    if (with_most_results.n[0] != 0 || met_a_new_launch)
        ask(task, task->full, "sampled");
}

void ask_for_closer_look(const Task *task, Shape shape, Sampled sampled, bool results_checked)
{
    static double spent;
    double steps = spent + sampled.steps;
    note_for_last_looks(task, shape, sampled);
    if (!has_made_a_new_launch())
        return;
    met_a_new_launch = true;
    bool cheap = is_affordable(task, shape, steps, CHECKED_BUDGET);
    bool whole = cheap || (!results_checked && is_affordable(task, shape, steps, UNCHECKED_BUDGET));
    spent = whole ? steps : spent;
    ask(task, shape, cheap ? "checked" : whole ? "unchecked" : "sampled");
}

// With no diagnosis, which would take several calls more.
static bool has_right_results(const Task *task, Shape shape)
{
    emu_device.lazy_memory = true;
    attempt_begin(task, shape);
    for (Pass pass = TIMED_PASS; attempt_fill(pass), attempt_run(); pass = EXACT_PASS) {
        size_t entry = first_wrong_entry();
        if (entry < entry_count(instance.output)) {
            report_finding(
                entry_in_words(entry, WRONG, got(instance.output, entry)),
                pass == TIMED_PASS
                    ? ONLY_WHEN_LARGE
                    : "The call before it, at this size, was right: look for what it left behind.");
            break;
        }
        if (pass == EXACT_PASS || attempt.seen.steps > CHEAP_TO_REPEAT)
            return true;
    }
    report_fault();
    return false;
}

void look_closer(const Task *task)
{
    Shape shape = shape_from(task, stage_arguments[0]);
    if (has_argument("sampled")) {
        sample_thoroughly(task, shape);
        return;
    }
    unsetenv("EMU_TIME_LIMIT");
    emu_device.sm_count = SAMPLED_SM_COUNT;
    if (has_argument("checked") ? is_right_at(task, shape, TIMED_PASS, CHEAP_TO_REPEAT)
                                : has_right_results(task, shape))
        say("%s: right in the emulator at %s, with all its blocks\n", task->name,
            size_in_words(task, shape));
}
