#include "judge.h"

Attempt attempt;

void attempt_begin(const Task *task, Shape shape)
{
    instance_begin(task, shape);
    attempt = (Attempt){.before = host_array("the output", 1, entry_count(instance.output),
                                             sizeof(double), SCRATCH)};
}

// Each shape has a seed of its own: an answer left over from another is wrong, and --size gets the
// very inputs that failed.
void attempt_fill(Pass pass)
{
    const Operand *out = instance.output;
    uint64_t seed = 0;
    for (int d = 0; d < side_count(instance.task); d++)
        seed = random_bits(seed, instance.shape.n[d]);
    instance_fill(pass, seed);
    for (size_t i = 0; i < entry_count(out); i++) {
        if (out->role == OUTPUT)
            instance_set(out, i, NAN);
        attempt.before[i] = input_entry(out, i);
    }
}

// Waits for whatever the student's code has started, and returns whether it did no harm.
static bool attempt_is_clean(void)
{
    attempt.harm = (Result){.status = PASSED};
    if (backend_take_fault()) { // first, since it can name the line of a refused launch
        cudaGetLastError();
        return false;
    }
    cudaError_t refused = cudaGetLastError(), failed = cudaDeviceSynchronize();
    if (failed != cudaSuccess) { // a GPU takes no more calls after this
        report_failure("%s, a kernel stopped with: %s", report_place, cudaGetErrorString(failed));
        report_finish();
    }
    if (refused != cudaSuccess)
        result_fail(&attempt.harm, "CUDA refused a launch or a call: %s. %s",
                    cudaGetErrorString(refused), usual_cure(refused));
    memory_find_damage(&attempt.harm);
    workspace_reset();
    return attempt.harm.status == PASSED;
}

bool attempt_call(void)
{
    memory_seal_inputs();
    report_enter();
    watch_begin();
    instance_call(instance.task->function, ON_DEVICE);
    attempt.seen = watch_end();
    attempt.steps += attempt.seen.steps;
    attempt.clean = attempt_is_clean();
    report_phase(JUDGING);
    return attempt.clean;
}

bool attempt_run(void)
{
    for (size_t i = 0; i < entry_count(instance.output); i++)
        instance_set(instance.output, i, attempt.before[i]);
    instance_upload(instance.output);
    instance_copy_in();
    attempt_call();
    instance_copy_out();
    return attempt.clean;
}

// ---- Right and wrong ----

bool is_untouched(size_t entry)
{
    double before = attempt.before[entry], after = got(instance.output, entry);
    return before == after || (isnan(before) && isnan(after));
}

bool attempt_is_acceptable(void)
{
    if (second_opinion(attempt.clean && output_is_right()))
        return true;
    report_stay();
    if (attempt.clean)
        diagnose();
    else
        report_fault();
    return false;
}

static bool passes(Pass pass)
{
    attempt_fill(pass);
    attempt_run();
    bool right = attempt_is_acceptable();
    attempt.right_for_integers |= right && pass == EXACT_PASS;
    return right;
}

bool is_right_at(const Task *task, Shape shape, Pass first, double affordable)
{
    attempt_begin(task, shape);
    bool right = passes(first) && (attempt.seen.steps > affordable ||
                                   passes(first == EXACT_PASS ? TIMED_PASS : EXACT_PASS));
    instance_end();
    return right;
}

// Where the tasks differ in their sides, those with fewer take the first of them.
Shape shape_from(const Task *task, const char *size)
{
    int sides = side_count(task);
    for (const Task *other = spec.tasks; other->name; other++)
        sides = side_count(other) > sides ? side_count(other) : sides;
    Shape shape = {{0}};
    const char *wrong = parse_shape(size, sides, &shape);
    if (wrong)
        fail(EXIT_USAGE, "--size %s: %s", size, wrong);
    return shape;
}
