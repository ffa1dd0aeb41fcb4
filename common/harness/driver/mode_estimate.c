// The tables that a GPU would print, with estimated times: what the emulator does in place of
// compare_mode. No estimate is shown for a variant that has not just been checked.
//
// A size that is given runs in full, and each of its tables is then estimated. Otherwise the tables
// are a GPU's, and one small size runs in full, last, so that the files written are of that size.

#include "harness/needs.h"
#include "job.h"

// An exercise with no task cannot be sampled, since its loops depend on its results. Its first pass
// is counted whole, at a size up to this, and stretched.
static const double MOST_PROBED_BYTES = 300e3;

static Trial *table_in_hand; // that the trial in hand is for; NULL while the small size runs

static bool runs_in_full(void)
{
    return job.options.file ||
           (!job.options.estimate && (job.options.size_given || job.options.sweep));
}

// ---- Planning ----

static bool is_worth_a_row(const Trial *table, const Result *row)
{
    if (row->variant->kind == CPU)
        return !job.options.estimate && suits_slow_variants(table->shape);
    return row->variant->kind != LIBRARY || job.options.variants;
}

// What has to run for a table at a GPU's size: the CPU's rows, and the first pass that is counted.
static void plan_for_table(Trial *trial, Trial *table)
{
    keep_only(table, is_worth_a_row);
    *trial = *table;
    if (!job.exercise->task)
        trial->shape = shrink_to(trial->shape, MOST_PROBED_BYTES, INFINITY);

    bool stretched = trial->shape.n[0] != table->shape.n[0];
    size_t running = 0;
    for (Result *row = trial->results; row < trial->results + trial->count; row++) {
        bool on_cpu = row->variant->kind == CPU;
        row->passes = on_cpu ? 2 * !stretched : !job.exercise->task;
        if (!on_cpu && stretched && job.exercise->rows_lengthen) {
            row->passes = 0;
            if (row->status == PASSED)
                estimate_fill_row(
                    &table->results[row - trial->results],
                    &(EmuEstimate){.failure = "a small run cannot stand for this size"});
        }
        running += row->passes > 0 && row->status == PASSED;
    }
    trial->count = running ? trial->count : 0;
}

static bool plan(Trial *trial, size_t index)
{
    if (index == 0) {
        table_title();
        plan_tables(runs_in_full() || job.options.size_given ? job.options.size
                                                             : job.exercise->gpu_size);
    }
    table_in_hand = index < table_count ? &tables[index] : NULL;
    if (table_in_hand && runs_in_full()) {
        *trial = *table_in_hand;
    } else if (table_in_hand) {
        plan_for_table(trial, table_in_hand);
    } else if (index == table_count && !runs_in_full()) {
        *trial = trial_plan(default_size());
        trial->timed = !job.options.estimate; // for the CSV
    } else {
        return false;
    }
    return true;
}

// ---- Counting a first pass ----

static void watch_run(const Trial *trial, Result *row, bool begins)
{
    Trial *table = table_in_hand;
    if (job.exercise->task || current_pass() != EXACT_PASS || !table)
        return;
    double stretch =
        job.exercise->cost(table->shape).bytes / job.exercise->cost(trial->shape).bytes;
    if (begins) {
        backend.estimator->begin(job.card);
        return;
    }
    EmuEstimate estimate = backend.estimator->end((EmuWork){.fp64 = true, .stretch = stretch});
    estimate_fill_row(&table->results[row - trial->results], &estimate);
    estimate_copies(table, stretch);
}

// Makes the row's time that of one iteration, or of as many as the real solve took.
static void take_iterations(Result *row, const Result *ran, const Trial *table)
{
    double counted = row->estimated ? ran->first_pass_iterations : ran->iterations;
    row->work = row->iterations = runs_in_full() ? ran->iterations : 1;
    row->residual = runs_in_full() ? ran->residual : NAN;
    row->kernel_ms *= counted > 0 ? row->iterations / counted : NAN;
    row->total_ms = runs_in_full() && row->estimated ? row->kernel_ms + table->copies_ms : NAN;
}

// ---- Putting the tables together ----

static void take_results(Trial *table, const Trial *trial)
{
    for (size_t i = 0; i < trial->count; i++) {
        Result *row = &table->results[i];
        const Result *ran = &trial->results[i];
        if (ran->status != PASSED || (row->variant->kind == CPU && ran->passes > 0))
            *row = *ran;
        if (!job.exercise->task && row->status == PASSED)
            take_iterations(row, ran, table);
    }
}

static void estimate_table(Trial *table, const Trial *checked)
{
    for (Result *row = table->results; row < table->results + table->count; row++) {
        const Result *verdict = checked->results;
        while (verdict->variant != row->variant)
            verdict++;
        row->error = verdict->error;
        row->method = verdict->method, row->precond = verdict->precond,
        row->storage = verdict->storage;
        const char *obstacle = variant_obstacle(row->variant, job.options.pinned);

        if (verdict->status == FAILED) {
            *row = *verdict;
        } else if (obstacle || (verdict->status == SKIPPED && row->status == PASSED)) {
            result_skip(row, obstacle ? obstacle : verdict->note);
        } else if (row->status == PASSED && row->variant->kind != CPU && job.exercise->task) {
            estimate_row(row, table);
            row->work = job.exercise->cost(table->shape).work;
        }
        if (row->status != PASSED)
            row->kernel_ms = row->total_ms = NAN;
        result_set_rate(row, job.exercise->unit);
    }
}

static bool was_not_left_out(const Trial *table, const Result *row)
{
    return row->variant->kind != CPU || row->status != PASSED || isfinite(row->kernel_ms) ||
           table->ran_in_full;
}

static void show_table(Trial *table, const Trial *checked)
{
    card_pretend(job.card);
    table->estimated = true;
    table->ran_in_full = runs_in_full();
    estimate_table(table, checked);
    if (keep_only(table, was_not_left_out) > 0) {
        table_head(table);
        for (size_t i = 0; i < table->count; i++)
            table_row(table, &table->results[i]);
        table_foot(table);
    }
    if (job.options.estimate)
        csv_rows(table);
    card_pretend(NULL);
}

static void trial_ends(Trial *trial)
{
    if (table_in_hand)
        take_results(table_in_hand, trial);
    if (table_in_hand && !runs_in_full())
        return;
    if (!job.options.estimate)
        csv_rows(trial);
    if (job.exercise->task)
        instance_end();

    if (table_in_hand) {
        show_table(table_in_hand, trial);
    } else {
        for (size_t i = 0; i < table_count; i++)
            show_table(&tables[i], trial);
        table_checked(trial);
    }
    if (job.exercise->conclude)
        job.exercise->conclude(job.text);
}

const Mode estimate_mode = {plan, .watch_run = watch_run, .trial_ends = trial_ends};
