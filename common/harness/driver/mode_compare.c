// The timed tables: which variants meet at which size.

#include "job.h"

enum { SWEEP_SIZES = MAX_TABLES - 1 };
static const double SWEEP_LEAST_STEPS = 1000;

size_t keep_only(Trial *trial, bool (*keep)(const Trial *trial, const Variant *variant))
{
    size_t kept = 0;
    for (size_t i = 0; i < trial->count; i++)
        if (keep(trial, trial->results[i].variant))
            trial->results[kept++] = trial->results[i];
    return trial->count = kept;
}

// A slow variant runs on a large problem only for someone who has asked for just that.
static bool can_manage(const Trial *trial, const Variant *variant)
{
    const Options *options = &job.options;
    if (!variant->slow || options->full || suits_slow_variants(trial->shape))
        return true;
    if (options->file)
        return options->variants != NULL;
    return options->size_given && !options->sweep &&
           variant_is_listed(options->variants, variant->name);
}

static bool is_cpu_or_core(const Trial *trial, const Variant *variant)
{
    (void)trial;
    return variant->kind == CPU || variant->kind == CORE || variant->slow;
}

// ---- Each of these plans the index-th table for a size, and returns false after the last ----

// The times in one table are of one size, so the slow variants get a table of their own.
static bool plan_two_tables(Trial *trial, size_t index, Shape size)
{
    *trial = trial_plan(size);
    size_t chosen = trial->count;
    bool all_manage = keep_only(trial, can_manage) == chosen;
    if (index == 0) {
        *trial = trial_plan(shrink(size, INFINITY, job.exercise->slow_steps));
        trial->count = all_manage ? 0 : keep_only(trial, is_cpu_or_core);
    }
    return index < 2;
}

static bool plan_file(Trial *trial, size_t index, Shape size)
{
    *trial = trial_plan(size);
    for (size_t i = 0; i < trial->count; i++)
        if (!can_manage(trial, trial->results[i].variant))
            result_skip(&trial->results[i], "too slow for this file; --full runs it all the same");
    return index == 0;
}

static bool plan_sweep(Trial *trial, size_t index, Shape size)
{
    Shape shapes[SWEEP_SIZES] = {size};
    size_t count = 1;
    for (; count < SWEEP_SIZES; count++) {
        shapes[count] = next_smaller(shapes[count - 1]);
        if (job.exercise->cost(shapes[count]).steps < SWEEP_LEAST_STEPS)
            break;
    }
    if (index >= count)
        return false;
    *trial = trial_plan(shapes[count - 1 - index]);
    keep_only(trial, can_manage);
    return true;
}

bool plan_table(Trial *trial, size_t index, Shape size)
{
    bool planned = job.options.file    ? plan_file(trial, index, size)
                   : job.options.sweep ? plan_sweep(trial, index, size)
                                       : plan_two_tables(trial, index, size);
    trial->timed = true;
    return planned;
}

// ---- The mode ----

static bool plan(Trial *trial, size_t index)
{
    if (index == 0)
        table_title();
    return plan_table(trial, index, job.options.size);
}

static void row_begins(const Trial *trial, const Result *row)
{
    if (row == trial->results)
        table_head(trial);
}

static void trial_ends(Trial *trial)
{
    table_foot(trial);
    if (job.exercise->conclude)
        job.exercise->conclude(job.text);
    csv_rows(trial);
}

const Mode compare_mode = {plan, row_begins, table_row, .trial_ends = trial_ends};
