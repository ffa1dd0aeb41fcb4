// The judge on a GPU, which can afford every shape, and sees only the results.

#include "grader/judge.h"

static const double SLOWEST_TIMED_RUN_MS = 3000, SLOWEST_LARGE_CALL_MS = 200;
static const double MOST_STEPS_TO_DIAGNOSE = 1e8;

static double start_ms;

void watch_begin(void)
{
    start_ms = host_clock_ms();
}

Watched watch_end(void)
{
    cudaDeviceSynchronize(); // its error stays for the caller
    return (Watched){.ms = host_clock_ms() - start_ms};
}

bool second_opinion(bool right)
{
    return right;
}

// Returns how many it tried, or 0 if one failed.
static int try_ragged_shapes(const Task *task)
{
    int tried = 0;
    for (; task->ragged[tried].shape.n[0] != 0; tried++)
        if (!is_right_at(task, task->ragged[tried].shape, EXACT_PASS, INFINITY))
            return 0;
    return tried;
}

// One thread is right too, but would take an hour over the full size. The file `too-slow` then
// gives a size to time it at.
static void choose_smaller_size(const Task *task, double full_ms)
{
    double affordable = task_cost(task, task->full).steps * SLOWEST_LARGE_CALL_MS / full_ms;
    Shape shape = task->full;
    while (task_cost(task, shape).steps > affordable && shape.n[0] > task->multiple)
        for (int d = 0; d < side_count(task); d++)
            shape.n[d] = (shape.n[d] + 1) / 2;
    report_to("too-slow", "%s\n", format_shape(fit_shape(task, shape), side_count(task), "x"));
}

static void sweep(const Task *task)
{
    double full_steps = task->calls * task_cost(task, task->full).steps, full_ms = INFINITY;
    int tried = try_ragged_shapes(task);
    if (tried == 0)
        return;
    attempt.seen.ms = 0;
    for (const Shape *shape = task->large;
         shape->n[0] != 0 && attempt.seen.ms <= SLOWEST_LARGE_CALL_MS; shape++, tried++) {
        if (!is_right_at(task, *shape, EXACT_PASS, INFINITY))
            return;
        full_ms = fmin(full_ms, attempt.seen.ms * full_steps / task_cost(task, *shape).steps);
    }
    if (full_ms > SLOWEST_TIMED_RUN_MS)
        choose_smaller_size(task, full_ms);
    say("%s: right on the GPU at %d sizes\n", task->name, tried);
}

static void together(const Task *task)
{
    if (try_ragged_shapes(task))
        say("all together: right on the GPU in %s\n", task->name);
}

// As a driver checks it: by samples if the whole answer would take long, and with no diagnosis.
static bool is_right_at_huge(const Task *task, Shape shape)
{
    instance_begin(task, shape);
    instance_fill(TIMED_PASS, 1);
    instance_copy_in();
    memory_poison_device_outputs();
    if (attempt_call()) {
        instance_copy_out();
        check_output(&attempt.harm);
    }
    bool right = attempt.clean && attempt.harm.status == PASSED;
    if (!right)
        report_fault();
    instance_end();
    return right;
}

static void one_size(const Task *task)
{
    Shape shape = fit_shape(task, shape_from(task, stage_arguments[0]));
    if (task_cost(task, shape).steps <= MOST_STEPS_TO_DIAGNOSE
            ? is_right_at(task, shape, EXACT_PASS, INFINITY)
            : is_right_at_huge(task, shape))
        say("%s: right on the GPU at %s\n", task->name, size_in_words(task, shape));
}

const Stage stages[] = {{"sweep", sweep}, {"together", together}, {"size", one_size}, {0}};
