#include "job.h"

// A file's name is the user's text. Quotes keep it in one cell, and an apostrophe keeps a
// spreadsheet from taking it for a formula.
static void text_cell(const char *text)
{
    fputc(',', job.csv);
    if (!text || !text[0])
        return;
    const char *quote = strpbrk(text, ",\"\r\n;\t") ? "\"" : "";
    fprintf(job.csv, "%s%s", quote, strchr("=+-@\t\r", text[0]) ? "'" : "");
    for (; *text; text++)
        fprintf(job.csv, *text == '"' ? "\"%c" : "%c", *text);
    fputs(quote, job.csv);
}

static void number_cell(double number, int digits)
{
    fputc(',', job.csv);
    if (isfinite(number))
        fprintf(job.csv, "%.*g", digits, number);
}

static void csv_row(const Trial *trial, const Result *result)
{
    static const char *const statuses[] = {"pass", "fail", "skipped"};
    static const char *const precisions[] = {"fp32", "fp16", "fp32-split", "fp64"};
    static const char *const units[] = {"GB/s", "GFLOP/s", "iter/s"};
    const Exercise *exercise = job.exercise;
    const Variant *variant = result->variant;
    Shape block = {{block_size, block_height}};
    bool follows_block = variant->kind == CORE && strcmp(variant->name, "one-thread") != 0;

    fputs(exercise->name, job.csv);
    text_cell(variant->name);
    text_cell(kind_names[variant->kind]);
    text_cell(trial->estimated ? "estimate" : backend.name);
    text_cell(card_name());
    text_cell(job.options.file ? basename(job.options.file) : size_text(trial->shape));
    text_cell(precisions[result->precision]);
    number_cell(result->kernel_ms, 6);
    number_cell(result->spread_pct, 3);
    number_cell(result->total_ms, 6);
    number_cell(result->rate, 6);
    text_cell(units[exercise->unit]);
    number_cell(result->peak_pct, 4);
    number_cell(result->error, 4);
    text_cell(statuses[result->estimated && result->status == PASSED && isnan(result->kernel_ms)
                           ? SKIPPED
                           : result->status]);
    text_cell(variant->kind == CPU ? NULL : job.options.pinned ? "1" : "0");
    text_cell(follows_block ? format_shape(block, exercise->blocks_2d ? 2 : 1, "x") : NULL);
    number_cell(result->setup_ms, 6);
    text_cell(result->method);
    text_cell(result->precond);
    text_cell(variant->pipeline ? "host" : result->storage);
    number_cell(result->iterations, 15);
    number_cell(result->residual, 6);
    fputc('\n', job.csv);
}

static void counts_row(const Trial *trial, const Result *row)
{
    fputs(job.exercise->name, job.csv);
    text_cell(row->variant->name);
    text_cell(job.options.file ? basename(job.options.file) : size_text(trial->shape));
    number_cell(job.exercise->task ? job.exercise->cost(trial->shape).flops : NAN, 9);
    number_cell(job.exercise->task ? row->requested_bytes : NAN, 9);
    text_cell(row->limit);
    fputc('\n', job.csv);
}

void csv_header(void)
{
    const char *columns =
        "exercise,variant,kind,backend,device,size,precision,kernel_ms,spread_pct,total_ms,rate,"
        "rate_unit,peak_pct,error,status,pinned,block,setup_ms,method,precond,storage,iterations,"
        "residual\n";
    fputs(job.options.counts ? "exercise,variant,size,flops,requested_bytes,limit\n" : columns,
          job.csv);
}

void csv_rows(const Trial *trial)
{
    for (const Result *row = trial->results; job.csv && row < trial->results + trial->count;
         row++) {
        if (trial->estimated && row->variant->kind == CPU) // those are measured
            continue;
        if (!job.options.counts)
            csv_row(trial, row);
        else if (isfinite(row->kernel_ms))
            counts_row(trial, row);
    }
}
