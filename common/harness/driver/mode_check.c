// --check: every variant on awkward shapes, from small to large, with nothing timed.

#include "job.h"

// How the variants stand so far.
static Trial verdicts;
static size_t shapes_passed[MAX_VARIANTS];

// The index-th shape, or NULL.
static const Shape *shape_at(size_t index)
{
    if (job.options.size_given || job.options.file)
        return index == 0 ? &job.options.size : NULL;
    for (const Ragged *ragged = job.exercise->ragged; ragged->shape.n[0] != 0; ragged++)
        if (index-- == 0)
            return &ragged->shape;
    for (const Ragged *more = job.exercise->more; more && more->shape.n[0] != 0; more++)
        if ((more->always || job.options.full || backend.real_times) && index-- == 0)
            return &more->shape;
    return NULL;
}

static bool plan(Trial *trial, size_t index)
{
    const Shape *shape = shape_at(index);
    if (!shape)
        return false;
    *trial = trial_plan(*shape);
    if (index == 0)
        verdicts = *trial;
    for (size_t i = 0; i < trial->count; i++)
        if (verdicts.results[i].status != PASSED ||
            (trial->results[i].variant->slow && !suits_slow_variants(*shape)))
            result_skip(&trial->results[i], "every shape was too large for it");
    return true;
}

static void trial_ends(Trial *trial)
{
    for (size_t i = 0; i < trial->count; i++) {
        Result *row = &trial->results[i], *verdict = &verdicts.results[i];
        shapes_passed[i] += row->status == PASSED;
        if (row->status == FAILED && job.options.file)
            result_fail(verdict, "%s", row->note);
        else if (row->status == FAILED)
            result_fail(verdict, "at size %s, %s", size_text(trial->shape), row->note);
        else if (row->status == SKIPPED && verdict->status == PASSED)
            snprintf(verdict->note, sizeof verdict->note, "%s", row->note);
    }
    csv_rows(trial);
}

static void finish(void)
{
    for (size_t i = 0; i < verdicts.count; i++) {
        const Result *verdict = &verdicts.results[i];
        const char *exercise = job.exercise->name, *name = verdict->variant->name;
        size_t passed = shapes_passed[i];
        if (verdict->status == FAILED)
            fprintf(job.text, "FAIL %s %s: %s\n", exercise, name, verdict->note);
        else if (passed == 0)
            fprintf(job.text, "skip %s %s: %s\n", exercise, name, verdict->note);
        else
            fprintf(job.text, "ok %s %s: %zu shape%s\n", exercise, name, passed,
                    passed == 1 ? "" : "s");
    }
}

const Mode check_mode = {plan, .trial_ends = trial_ends, .finish = finish};
