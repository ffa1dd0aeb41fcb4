#include "job.h"
#include <string.h>

// A file's name is the user's text. Quotes keep it in one cell, and an apostrophe keeps a
// spreadsheet from taking it for a formula.
static void text_cell(FILE *out, const char *text)
{
    fputc(',', out);
    if (!text || !text[0])
        return;
    const char *quote = strpbrk(text, ",\"\r\n;\t") ? "\"" : "";
    fprintf(out, "%s%s", quote, strchr("=+-@\t\r", text[0]) ? "'" : "");
    for (; *text; text++)
        fprintf(out, *text == '"' ? "\"%c" : "%c", *text);
    fputs(quote, out);
}

static void number_cell(FILE *out, double number, int digits)
{
    fputc(',', out);
    if (isfinite(number))
        fprintf(out, "%.*g", digits, number);
}

static void csv_row(FILE *out, const Trial *trial, const Result *result)
{
    static const char *const statuses[] = {"pass", "fail", "skipped"};
    static const char *const units[] = {"GB/s", "GFLOP/s", "iter/s"};
    const Exercise *exercise = job.exercise;
    const Variant *variant = result->variant;
    char size[SHAPE_TEXT_SIZE], block[SHAPE_TEXT_SIZE];
    format_shape(size, trial->shape, exercise->dimensions, "x");
    format_shape(block, (Shape){{block_size, block_height}}, exercise->blocks_2d ? 2 : 1, "x");
    bool follows_block = variant->kind == CORE && strcmp(variant->name, "one-thread") != 0;

    fputs(exercise->name, out);
    text_cell(out, variant->name);
    text_cell(out, kind_name(variant->kind));
    text_cell(out, trial->estimated ? "estimate" : backend.name);
    text_cell(out, card_name());
    text_cell(out, job.options.file ? basename(job.options.file) : size);
    text_cell(out, precision_name(result->precision));
    number_cell(out, result->kernel_ms, 6);
    number_cell(out, result->spread_pct, 3);
    number_cell(out, result->total_ms, 6);
    number_cell(out, result->rate, 6);
    text_cell(out, units[exercise->unit]);
    number_cell(out, result->peak_pct, 4);
    number_cell(out, result->error, 4);
    text_cell(out,
              statuses[result->estimated && result->status == PASSED && isnan(result->kernel_ms)
                           ? SKIPPED
                           : result->status]);
    text_cell(out, variant->kind == CPU ? NULL : job.options.pinned ? "1" : "0");
    text_cell(out, follows_block ? block : NULL);
    number_cell(out, result->setup_ms, 6);
    text_cell(out, result->method);
    text_cell(out, result->precond);
    text_cell(out, variant->pipeline ? "host" : result->storage);
    number_cell(out, result->iterations, 15);
    number_cell(out, result->residual, 6);
    fputc('\n', out);
}

void csv_header(FILE *out)
{
    fputs("exercise,variant,kind,backend,device,size,precision,kernel_ms,spread_pct,total_ms,rate,"
          "rate_unit,peak_pct,error,status,pinned,block,setup_ms,method,precond,storage,iterations,"
          "residual\n",
          out);
}

void csv_rows(FILE *out, const Trial *trial)
{
    for (size_t i = 0; out && i < trial->count; i++)
        if (!trial->estimated || trial->results[i].variant->kind != CPU) // those are measured
            csv_row(out, trial, &trial->results[i]);
}

void csv_counts_header(FILE *out)
{
    fputs("exercise,variant,size,flops,requested_bytes,limit\n", out);
}

void csv_counts(FILE *out, const Trial *trial)
{
    char size[SHAPE_TEXT_SIZE];
    format_shape(size, trial->shape, job.exercise->dimensions, "x");
    for (const Result *row = trial->results; out && row < trial->results + trial->count; row++) {
        if (!row->estimated || isnan(row->kernel_ms))
            continue;
        fputs(job.exercise->name, out);
        text_cell(out, row->variant->name);
        text_cell(out, job.options.file ? basename(job.options.file) : size);
        number_cell(out, job.exercise->task ? job.exercise->cost(trial->shape).flops : NAN, 9);
        number_cell(out, job.exercise->task ? row->requested_bytes : NAN, 9);
        text_cell(out, row->limit);
        fputc('\n', out);
    }
}
