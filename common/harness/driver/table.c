#include "table.h"

#include "backend/backend.h"
#include "harness/card.h"
#include "harness/format.h"
#include "harness/spec.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { PAGE_WIDTH = 100, NAME_WIDTH = 17, MAX_COLUMNS = 6 };
static const double BAR_WIDTH = 10;

static const char *const BOLD = "\033[1m", *const DIM = "\033[2m", *const RED = "\033[31m",
                         *const GREEN = "\033[32m", *const PLAIN = "\033[0m";

static const char *colour(FILE *out, const char *code)
{
    const char *no_color = getenv("NO_COLOR");
    return isatty(fileno(out)) && !(no_color && *no_color) ? code : "";
}

// ---- What a row is compared with ----

bool table_is_baseline(const Result *result)
{
    return result->variant->kind == LIBRARY || strcmp(result->variant->name, "one-thread") == 0;
}

// The split gives fp32's accuracy, so its peer is the library's fp32.
static bool same_precision(Precision one, Precision other)
{
    return (one == FP32_SPLIT ? FP32 : one) == (other == FP32_SPLIT ? FP32 : other);
}

// The best baseline of that kind: for a given row, or for any if `row` is NULL. NaN if none.
static double baseline_ms(const Trial *trial, Kind kind, const Result *row)
{
    double best = NAN;
    for (const Result *other = trial->results; other < trial->results + trial->count; other++)
        if (table_is_baseline(other) && other->variant->kind == kind &&
            (!row || same_precision(row->precision, other->precision)))
            best = fmin(best, other->kernel_ms);
    return best;
}

// ---- The columns ----

typedef struct {
    const char *title;
    int width;
    Text cell;
} Column;

static Text printed(const char *format, double number)
{
    Text out = {""};
    if (isfinite(number))
        snprintf(out.text, sizeof out.text, format, number);
    return out;
}

static Text time_of(const Result *row, double ms)
{
    Text out = format_time(ms), plain = out;
    if (row->estimated && isfinite(ms))
        snprintf(out.text, sizeof out.text, "~%.30s", plain.text);
    return out;
}

static size_t columns_of(const Trial *trial, const Result *row, Column columns[MAX_COLUMNS])
{
    Unit unit = job.exercise->unit;
    bool by_iteration = trial->estimated && unit == ITERATIONS,
         solved = !trial->estimated || trial->ran_in_full;
    double one_thread_ms = baseline_ms(trial, CORE, NULL);
    size_t n = 0;
    if (!by_iteration || solved)
        columns[n++] = (Column){"kernel", 9, time_of(row, row->kernel_ms)};
    if (by_iteration)
        columns[n++] = (Column){"an iteration", 14, time_of(row, row->kernel_ms / row->iterations)};
    else
        columns[n++] = (Column){"with copies", 13, time_of(row, row->total_ms)};
    if (unit != ITERATIONS && isfinite(job.exercise->cost(trial->shape).work)) {
        columns[n++] =
            (Column){unit == BYTES ? "GB/s" : "GFLOP/s", 10, format_number(row->rate, "")};
        columns[n++] = (Column){"of peak", 9, printed("%.0f%%", row->peak_pct)};
    } else if (unit == ITERATIONS && solved) {
        columns[n++] = (Column){"iterations", 12, printed("%.0f", row->iterations)};
        columns[n++] = (Column){"residual", 10, printed("%.1e", row->residual)};
    }
    if (isfinite(one_thread_ms) && !(by_iteration && solved))
        columns[n++] = (Column){"speed-up", 10, format_number(one_thread_ms / row->kernel_ms, "×")};
    if (isfinite(baseline_ms(trial, LIBRARY, NULL)))
        columns[n++] = (Column){
            "of library", 12, printed("%.2f×", baseline_ms(trial, LIBRARY, row) / row->kernel_ms)};
    return n;
}

static void print_right(FILE *out, int width, const char *text)
{
    int padding = width - text_width(text);
    fprintf(out, "%*s%s", padding > 0 ? padding : 1, "", text);
}

// Beside one thread a bar grows by two cells for each factor of ten. Beside a library it is linear.
static void print_bar(FILE *out, const Trial *trial, const Result *row)
{
    static const char *const eighths[] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    double cells = 2 * log10(baseline_ms(trial, CORE, NULL) / row->kernel_ms);
    if (isnan(cells))
        cells = BAR_WIDTH * (job.exercise->unit == ITERATIONS
                                 ? baseline_ms(trial, LIBRARY, row) / row->kernel_ms / 5
                                 : row->peak_pct / 100);
    if (isnan(cells))
        return;
    int length = (int)fmax(1, 8 * fmin(cells, BAR_WIDTH));
    fputs("    ", out);
    for (; length >= 8; length -= 8)
        fputs("█", out);
    fputs(eighths[length], out);
}

// ---- The parts of a table ----

void table_paragraph(FILE *out, int indent, const char *text)
{
    for (int column = indent; *text; text += strspn(text, " ")) {
        int length = (int)strcspn(text, " ");
        if (column > indent && column + 1 + length > PAGE_WIDTH) {
            fprintf(out, "\n%*s", indent, "");
            column = indent;
        }
        column += fprintf(out, "%s%.*s", column > indent ? " " : "", length, text);
        text += length;
    }
    fputc('\n', out);
}

void table_title(FILE *out)
{
    fprintf(out, "%s%s%s    ", colour(out, BOLD), job.exercise->title, colour(out, PLAIN));
    if (job.mode == &estimate_mode)
        fprintf(out, "ESTIMATES (~) for an %s\nThe model has %s. --card names another.\n",
                job.card->title, job.card->basis);
    else if (!backend.real_times)
        fputs("on this CPU\n", out);
    else
        fprintf(out, "%s%s\n", card_name(),
                printed(", %.0f GB/s", card_peak(BYTES, FP32) / 1e9).text);
}

static void print_size(FILE *out, Shape shape)
{
    const Exercise *exercise = job.exercise;
    char size[SHAPE_TEXT_SIZE];
    format_shape(size, exercise->square ? (Shape){{shape.n[0], shape.n[0]}} : shape,
                 exercise->square ? 2 : exercise->dimensions, " × ");
    if (job.options.file)
        fputs(basename(job.options.file), out);
    else
        fprintf(out, "%s %s", size, exercise->element);
}

void table_head(FILE *out, const Trial *trial)
{
    fputc('\n', out);
    print_size(out, trial->shape);
    fprintf(out, " (%s)\n", format_bytes(job.exercise->cost(trial->shape).bytes).text);

    Column columns[MAX_COLUMNS];
    size_t count = columns_of(trial, &trial->results[0], columns);
    fprintf(out, "%s%-*s", colour(out, BOLD), NAME_WIDTH, "variant");
    for (size_t i = 0; i < count; i++)
        print_right(out, columns[i].width, columns[i].title);
    fprintf(out, "  check%s%s\n", trial->estimated ? "  limited by" : "", colour(out, PLAIN));
    fflush(out);
}

void table_row(FILE *out, const Trial *trial, const Result *result)
{
    bool skipped = result->status == SKIPPED, failed = result->status == FAILED;
    fprintf(out, "%s%-*s", colour(out, skipped ? DIM : ""), NAME_WIDTH, result->variant->name);
    if (skipped || (!failed && result->estimated && result->note[0])) {
        const char *label = skipped ? " skipped: " : " ok, but not estimated: ";
        fputs(label, out);
        table_paragraph(out, NAME_WIDTH + (int)strlen(label), result->note);
        fputs(colour(out, PLAIN), out);
    } else {
        Result shown = *result;
        if (shown.variant->pipeline) // its kernel alone is another row's
            shown.kernel_ms = shown.rate = shown.peak_pct = NAN;
        Column columns[MAX_COLUMNS];
        size_t count = columns_of(trial, &shown, columns);
        for (size_t i = 0; i < count; i++)
            print_right(out, columns[i].width, columns[i].cell.text);
        fprintf(out, "  %s%s%s", colour(out, failed ? RED : GREEN), failed ? "FAIL" : "ok",
                colour(out, PLAIN));
        if (!trial->estimated)
            print_bar(out, trial, &shown);
        else if (!failed)
            fprintf(out, "     %s", result->estimated ? result->limit : "(timed on this CPU)");
        fputc('\n', out);
    }
    fflush(out);
    if (failed)
        fprintf(stderr, "%s: %s\n", result->variant->name, result->note);
}

void table_foot(FILE *out, const Trial *trial)
{
    const Result *fastest = NULL;
    double copies_ms = trial->copies_ms;
    for (const Result *row = trial->results; row < trial->results + trial->count; row++)
        if (isfinite(row->total_ms) && !row->variant->pipeline &&
            (!fastest || row->total_ms < fastest->total_ms))
            fastest = row;
    if (!fastest || (job.exercise->task && job.exercise->task->on_host))
        return;

    fputc('\n', out);
    if (job.options.pinned)
        fprintf(out, "Copies take %s from pinned memory, and %s from ordinary memory.\n",
                time_of(fastest, copies_ms).text, time_of(fastest, trial->pageable_copies_ms).text);
    double share = copies_ms / fastest->total_ms;
    const char *lesson = share < 0.5 ? ": here the work outweighs the journey."
                         : job.exercise->unit == ITERATIONS
                             ? ": a longer solve would spread their cost."
                             : ": the GPU pays once the data stays on it.";
    fprintf(out, "Copies take %.1f%% of the fastest run%s\n", 100 * share, lesson);
}

void table_checked(FILE *out, const Trial *trial)
{
    fputs("\nThe emulator ran and checked each variant at ", out);
    print_size(out, trial->shape);
    fputs(".\nIt leaves out NVIDIA's libraries, and the CPU's rows at the full size.\n", out);
}
