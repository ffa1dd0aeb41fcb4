// --explain: runs each variant once at a small size, while the emulator counts what it does.

#include "job.h"

static bool counting;

static bool plan(Trial *trial, size_t index)
{
    bool own_size = job.options.size_given || job.options.file;
    *trial = trial_plan(own_size ? job.options.size : job.exercise->explain_size);
    return index == 0;
}

static bool is_shown(const Result *row)
{
    return job.options.variants || (row->variant->kind != CPU && row->status != SKIPPED);
}

static void row_begins(const Trial *trial, const Result *row)
{
    const char *file = job.options.file;
    if (is_shown(row))
        fprintf(job.text, "\n==== %s, %s%s: %s ====\n\n", row->variant->name, file ? "" : "size ",
                file ? file : size_text(trial->shape), row->variant->idea);
    counting = row->variant->kind != CPU && row->status == PASSED;
    if (counting)
        backend.estimator->explain_begin(job.card);
}

static void row_ends(const Trial *trial, const Result *row)
{
    if (counting)
        backend.estimator->explain_end(job.text, job.exercise->cost(trial->shape).flops);
    if (is_shown(row) && row->variant->kind == CPU)
        fputs("It runs on the CPU, and launches no kernel.\n", job.text);
    if (row->status == FAILED || (row->status == SKIPPED && (counting || is_shown(row))))
        fprintf(job.text, "%s: %s\n", row->status == FAILED ? "FAIL" : "Skipped", row->note);
}

const Mode explain_mode = {plan, row_begins, .row_ends = row_ends};
