// The timed tables, each row printed as it ends.

#include "job.h"

static bool plan(Trial *trial, size_t index)
{
    if (index == 0) {
        table_title();
        plan_tables(job.options.size);
    }
    if (index < table_count)
        *trial = tables[index];
    return index < table_count;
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
