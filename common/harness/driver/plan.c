// Which variants meet at which size.

#include "harness/needs.h"
#include "job.h"

static const double SWEEP_LEAST_STEPS = 1000;

Trial tables[MAX_TABLES];
size_t table_count;

// ---- One trial ----

static bool is_chosen(const Variant *variant)
{
    if (job.exercise->offers && !job.exercise->offers(variant))
        return false;
    if (!job.options.variants)
        return variant->kind != STUDENT; // a half-written kernel must not spoil `make run`
    return is_listed(variant->name) || is_listed(kind_names[variant->kind]);
}

Trial trial_plan(Shape shape)
{
    Trial plan = {.shape = shape};
    for (const Variant *variant = job.exercise->variants; variant->name; variant++) {
        if (!is_chosen(variant) || plan.count == MAX_VARIANTS)
            continue;
        Result *row = &plan.results[plan.count++];
        *row = result_new(variant, job.exercise->precision);
        const char *obstacle = variant_obstacle(variant, job.options.pinned);
        if (obstacle)
            result_skip(row, obstacle);
    }
    return plan;
}

bool trial_needs_device(const Trial *plan)
{
    for (const Result *row = plan->results; row < plan->results + plan->count; row++)
        if (row->variant->kind != CPU && row->status == PASSED && row->passes > 0)
            return true;
    return false;
}

size_t keep_only(Trial *trial, bool (*keep)(const Trial *trial, const Result *row))
{
    size_t kept = 0;
    for (size_t i = 0; i < trial->count; i++)
        if (keep(trial, &trial->results[i]))
            trial->results[kept++] = trial->results[i];
    return trial->count = kept;
}

// ---- The timed tables ----

static Trial *add_table(Shape size)
{
    Trial *table = &tables[table_count++];
    *table = trial_plan(size);
    table->timed = true;
    return table;
}

// A slow variant runs on a large problem only for someone who has asked for just that.
static bool can_manage(const Trial *table, const Result *row)
{
    const Options *options = &job.options;
    if (!row->variant->slow || options->full || suits_slow_variants(table->shape))
        return true;
    if (options->file)
        return options->variants != NULL;
    return options->size_given && !options->sweep && is_listed(row->variant->name);
}

static bool is_cpu_or_core(const Trial *table, const Result *row)
{
    (void)table;
    return row->variant->kind == CPU || row->variant->kind == CORE || row->variant->slow;
}

// The times in one table are of one size, so the slow variants get a table of their own.
static void plan_two_tables(Shape size)
{
    Trial *small = add_table(shrink_to(size, INFINITY, job.exercise->slow_steps));
    Trial *large = add_table(size);
    bool all_manage = keep_only(large, can_manage) == small->count;
    small->count = all_manage ? 0 : keep_only(small, is_cpu_or_core);
}

static void plan_file(Shape size)
{
    Trial *table = add_table(size);
    for (Result *row = table->results; row < table->results + table->count; row++)
        if (!can_manage(table, row))
            result_skip(row, "too slow for this file; --full runs it all the same");
}

// The smaller sizes come first.
static void plan_sweep(Shape size, int most_tables)
{
    Shape smaller = next_smaller(size);
    if (most_tables > 1 && job.exercise->cost(smaller).steps >= SWEEP_LEAST_STEPS)
        plan_sweep(smaller, most_tables - 1);
    keep_only(add_table(size), can_manage);
}

void plan_tables(Shape size)
{
    if (job.options.file)
        plan_file(size);
    else if (job.options.sweep)
        plan_sweep(size, MAX_TABLES);
    else
        plan_two_tables(size);
}
