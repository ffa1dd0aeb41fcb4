#include "judge.h"

static const double OLD_VALUE = 1000;

enum { MAX_BLOCK = 1024, ROUND_LENGTH = 4096, MOST_STEPS = 1 << 23 };

// ---- Marking the entries ----

// An entry that is still NaN was never written, or was made from the NaN that it held. A second
// call, on an output that holds a number, tells which.
static void tell_nans_apart(Mark *marks)
{
    size_t count = entry_count(instance.output);
    for (size_t i = 0; i < count; i++)
        attempt.before[i] = OLD_VALUE;
    bool clean = attempt_run();
    report_take_findings();
    for (size_t i = 0; i < count && clean; i++)
        if (marks[i] == NEVER_WRITTEN && !is_untouched(i))
            marks[i] = isnan(got(instance.output, i)) ? WRONG : MADE_FROM_OLD;
}

static Mark *mark_entries(void)
{
    size_t count = entry_count(instance.output);
    Mark *marks = host_array("the map", 1, count, sizeof *marks, SCRATCH);
    bool any_untouched = false;
    for (size_t i = 0; i < count; i++) {
        marks[i] = is_close(got(instance.output, i), right_answer(i)) ? RIGHT
                   : is_untouched(i)                                  ? NEVER_WRITTEN
                                                                      : WRONG;
        any_untouched |= marks[i] == NEVER_WRITTEN;
    }
    if (any_untouched && instance.output->role == OUTPUT)
        tell_nans_apart(marks);
    return marks;
}

// ---- Entries that were never written ----

// The smallest top left corner of the output that holds all that was written.
typedef struct {
    size_t rows, cols, written;
} Corner;

static Corner written_corner(const Mark *marks)
{
    Corner corner = {0, 0, 0};
    for (size_t i = 0; i < entry_count(instance.output); i++) {
        size_t row = i / instance.output->cols, col = i % instance.output->cols;
        if (marks[i] == NEVER_WRITTEN)
            continue;
        corner.written++;
        corner.rows = row + 1;
        corner.cols = col < corner.cols ? corner.cols : col + 1;
    }
    return corner;
}

// At the smallest size that fails, a lost tail, a lone block and a grid that is too small all look
// alike. So this makes the side that was cut short a long and round one, of `*length`, and returns
// how far the writing reaches along it; or 0 if that cannot be told.
static size_t reach_at_round_size(bool cut_at_right, size_t *length)
{
    const Task *task = instance.task;
    Shape failed = instance.shape;
    size_t extent = cut_at_right ? instance.output->cols : instance.output->rows;
    for (*length = ROUND_LENGTH; *length < 2 * extent;)
        *length *= 2;
    for (int d = 0; d < side_count(task); d++) {
        Shape shape = failed;
        shape.n[d] = *length;
        if (failed.n[d] != extent || task_cost(task, shape).steps > MOST_STEPS)
            continue;
        instance_end();
        attempt_begin(task, shape);
        const Operand *out = instance.output;
        if ((cut_at_right ? out->cols : out->rows) != *length)
            continue;
        attempt_fill(EXACT_PASS);
        size_t reach = attempt_run() ? *length : 0;
        report_take_findings();
        while (reach > 0 && is_untouched((reach - 1) * (cut_at_right ? 1 : out->cols)))
            reach--;
        return reach;
    }
    return 0;
}

static const char *cause_of_gaps(const Mark *marks)
{
    Corner corner = written_corner(marks);
    bool cut_at_right = corner.cols < instance.output->cols;
    if (corner.written == 0)
        return "nothing was written. Is a kernel launched at this size, does a thread pass its "
               "guard, and does it store?";
    if (corner.written < corner.rows * corner.cols)
        return "some entries are stored by no thread. Check the index formula, the stride, and "
               "that every path ends in a store.";

    size_t length, reach = reach_at_round_size(cut_at_right, &length);
    if (reach == 0)
        return NULL;
    if (3 * reach > 2 * length)
        return "the tail was never written. Round the number of blocks up, and handle what is left "
               "after the last whole tile or vector.";
    if (reach > (cut_at_right ? corner.cols : corner.rows))
        return text_of(
            "the grid is %.0f times too small. Where a side was %zu long, only %zu of it were "
            "written. Divide by the entries that a block stores, not by its threads.",
            (double)length / (double)reach, length, reach);
    if (attempt.seen.threads > 0 && attempt.seen.threads <= MAX_BLOCK * attempt.seen.launches)
        return "only the first block's share was written, whatever the size. Launch enough blocks "
               "and use blockIdx, or let each thread stride on.";
    return "the grid does not grow with the problem, so the tail was never written. Launch enough "
           "blocks, or let each thread stride on by the size of the grid.";
}

// ---- Entries made from what the output held ----

// Given an output that nothing has written, the emulator can name the line that reads it.
static const char *cause_of_old_contents(void)
{
    instance_allocate(instance.output, ON_DEVICE);
    instance_copy_in();
    attempt_call();
    if (attempt.seen.junk)
        say("%s.\n\n", attempt.seen.junk);
    return "the result was added to the output's old contents. The output does not start as zero: "
           "sum in a local variable, or clear it first with cudaMemset.";
}

// ---- Results that change ----

static const char *cause_in_earlier_calls(size_t entry, double value)
{
    bool clean = attempt_run();
    report_take_findings();
    if (!clean || instance.pass != EXACT_PASS || got(instance.output, entry) == value)
        return NULL;
    return "the same call gives another result each time. Reset any __device__ or static variable "
           "that lasts between calls.";
}

// ---- The report ----

const char *entry_in_words(size_t entry, Mark mark, double value)
{
    const Operand *out = instance.output;
    int digits = out->element == DOUBLES ? 17 : 9;
    const char *name =
        out->rows == 1 && !instance.task->sides[2]
            ? text_of("%s[%zu]", out->name, entry)
            : text_of("%s[%zu][%zu]", out->name, entry / out->cols, entry % out->cols);

    if (mark == NEVER_WRITTEN)
        return text_of("%s was never written", name);
    if (mark == MADE_FROM_OLD)
        return text_of("%s depends on what it held before the call", name);
    return text_of("%s is %.*g, but should be %.*g", name, digits, value, digits,
                   right_answer(entry).value);
}

// The cause's first sentence goes into the verdict, and its advice into the feedback alone.
void diagnose(void)
{
    if (attempt.seen.refusal) {
        report_finding(attempt.seen.refusal, "The kernel never ran, so the result is wrong.");
        report_fault();
        return;
    }
    const char *advice = instance.task->advice;
    if (instance.task->judge) {
        const char *wrong = instance.task->judge();
        say("\nA wrong result %s: %s.\n  %s\n\n", report_place, wrong, advice ? advice : "");
        report_failure("%s: %s", report_place, wrong);
        return;
    }
    size_t first = first_wrong_entry();
    double value = got(instance.output, first);
    const char *cause = cause_of_values(first); // before another call replaces them
    const Mark *marks = mark_entries();
    const char *entry = entry_in_words(first, marks[first], value);

    say("\nA wrong result %s:\n\n%s.\n\n", report_place, entry);
    draw_map(marks, instance.output->rows, instance.output->cols);
    if (marks[first] == NEVER_WRITTEN)
        cause = cause_of_gaps(marks);
    else if (marks[first] == MADE_FROM_OLD)
        cause = cause_of_old_contents();
    else if (attempt.seen.junk && isnan(value))
        say("%s.\n\n", attempt.seen.junk);
    else if (!cause)
        cause = cause_in_earlier_calls(first, value);

    if (!cause) {
        if (advice)
            say("%s\n\n", advice);
        report_failure("%s: %s", report_place, entry);
        return;
    }
    int sentence = (int)strcspn(cause, ".");
    say("Likely cause: %.*s.\n %s\n\n", sentence, cause, cause + sentence + 1);
    report_failure("%s: %s; likely cause: %.*s", report_place, entry, sentence, cause);
}
