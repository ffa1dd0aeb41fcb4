#include "job.h"

void estimate_copies(Trial *table, double stretch)
{
    table->copies_ms = memory_estimate_copies(job.card, stretch, job.options.pinned);
    table->pageable_copies_ms = memory_estimate_copies(job.card, stretch, false);
}

void estimate_fill_row(Result *row, const EmuEstimate *estimate)
{
    const EmuCounts *counts = &estimate->counts;
    row->estimated = true;
    row->spread_pct = row->setup_ms = row->total_ms = NAN;
    row->kernel_ms = estimate->failure[0] ? NAN : estimate->kernel_ms;
    row->limit = estimate->limit;
    row->requested_bytes =
        counts->global_loads.bytes + counts->global_stores.bytes + counts->global_atomics.bytes;
    snprintf(row->note, sizeof row->note, "%s", estimate->failure);
}

static void estimate_variant(Result *row, double copies_ms)
{
    const Variant *variant = row->variant;
    double setup_ms = NAN;
    if (variant->prepare)
        instance_call(variant->prepare, ON_DEVICE);
    if (variant->setup && !declined())
        setup_ms = estimate_call(variant->setup, job.card, 0).kernel_ms;
    if (declined()) {
        result_skip(row, declined());
    } else {
        EmuEstimate estimate = estimate_call(variant->run, job.card, instance.cost.flops);
        estimate_fill_row(row, &estimate);
        row->kernel_ms += instance.task->on_host ? estimate.copy_ms : 0;
        row->setup_ms = setup_ms;
        row->total_ms = row->kernel_ms + fmax(0, setup_ms) + copies_ms;
    }
    if (variant->release)
        variant->release();
}

void estimate_row(Result *row, Trial *table)
{
    EmuEstimate none = {.failure = "its time is that of copies which overlap"};
    progress_begin(row->variant->name);
    if (!row->variant->pipeline &&
        begin_sample(job.exercise->task, table->shape, job.card, &none)) {
        estimate_copies(table, 1);
        estimate_variant(row, table->copies_ms);
        end_sample();
    } else {
        estimate_fill_row(row, &none);
    }
    progress_end();
}
