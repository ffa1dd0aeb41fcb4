#include "job.h"
#include <unistd.h>

enum { PAGE_WIDTH = 100, NAME_WIDTH = 17, MAX_COLUMNS = 6 };
static const double BAR_WIDTH = 10;

static const char *const BOLD = "\033[1m", *const DIM = "\033[2m", *const RED = "\033[31m",
                         *const GREEN = "\033[32m", *const PLAIN = "\033[0m";

static const char *colour(const char *code)
{
    const char *no_color = getenv("NO_COLOR");
    return isatty(fileno(job.text)) && !(no_color && *no_color) ? code : "";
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
    const char *cell;
} Column;

static const char *printed(const char *format, double number)
{
    return isfinite(number) ? text_of(format, number) : "";
}

static const char *time_of(const Result *row, double ms)
{
    return text_of("%s%s", row->estimated && isfinite(ms) ? "~" : "", format_time(ms));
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

static void print_right(int width, const char *text)
{
    for (const char *byte = text; *byte; byte++)
        width -= (*byte & 0xc0) != 0x80; // in UTF-8 the other bytes continue a character
    fprintf(job.text, "%*s%s", width > 0 ? width : 1, "", text);
}

// Beside one thread a bar grows by two cells for each factor of ten. Beside a library it is linear.
static void print_bar(const Trial *trial, const Result *row)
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
    fputs("    ", job.text);
    for (; length >= 8; length -= 8)
        fputs("█", job.text);
    fputs(eighths[length], job.text);
}

// ---- The parts of a table ----

// Prints the text from column `indent` on, folded at the spaces.
static void print_paragraph(int indent, const char *text)
{
    for (int column = indent; *text; text += strspn(text, " ")) {
        int length = (int)strcspn(text, " ");
        if (column > indent && column + 1 + length > PAGE_WIDTH) {
            fprintf(job.text, "\n%*s", indent, "");
            column = indent;
        }
        column += fprintf(job.text, "%s%.*s", column > indent ? " " : "", length, text);
        text += length;
    }
    fputc('\n', job.text);
}

void table_title(void)
{
    fprintf(job.text, "%s%s%s    ", colour(BOLD), job.exercise->title, colour(PLAIN));
    if (job.mode == &estimate_mode)
        fprintf(job.text, "ESTIMATES (~) for an %s\nThe model has %s. --card names another.\n",
                job.card->title, job.card->basis);
    else if (!backend.real_times)
        fputs("on this CPU\n", job.text);
    else
        fprintf(job.text, "%s%s\n", card_name(),
                printed(", %.0f GB/s", card_peak(BYTES, FP32) / 1e9));
}

static const char *problem_text(Shape shape)
{
    const Exercise *exercise = job.exercise;
    if (job.options.file)
        return basename(job.options.file);
    if (exercise->square)
        return text_of("%zu × %zu %s", shape.n[0], shape.n[0], exercise->element);
    return text_of("%s %s", format_shape(shape, exercise->dimensions, " × "), exercise->element);
}

void table_head(const Trial *trial)
{
    fprintf(job.text, "\n%s (%s)\n", problem_text(trial->shape),
            format_bytes(job.exercise->cost(trial->shape).bytes));

    Column columns[MAX_COLUMNS];
    size_t count = columns_of(trial, &trial->results[0], columns);
    fprintf(job.text, "%s%-*s", colour(BOLD), NAME_WIDTH, "variant");
    for (size_t i = 0; i < count; i++)
        print_right(columns[i].width, columns[i].title);
    fprintf(job.text, "  check%s%s\n", trial->estimated ? "  limited by" : "", colour(PLAIN));
    fflush(job.text);
}

void table_row(const Trial *trial, const Result *result)
{
    bool skipped = result->status == SKIPPED, failed = result->status == FAILED;
    fprintf(job.text, "%s%-*s", colour(skipped ? DIM : ""), NAME_WIDTH, result->variant->name);
    if (skipped || (!failed && result->estimated && result->note[0])) {
        const char *label = skipped ? " skipped: " : " ok, but not estimated: ";
        fputs(label, job.text);
        print_paragraph(NAME_WIDTH + (int)strlen(label), result->note);
        fputs(colour(PLAIN), job.text);
    } else {
        Result shown = *result;
        if (shown.variant->pipeline) // its kernel alone is another row's
            shown.kernel_ms = shown.rate = shown.peak_pct = NAN;
        Column columns[MAX_COLUMNS];
        size_t count = columns_of(trial, &shown, columns);
        for (size_t i = 0; i < count; i++)
            print_right(columns[i].width, columns[i].cell);
        fprintf(job.text, "  %s%s%s", colour(failed ? RED : GREEN), failed ? "FAIL" : "ok",
                colour(PLAIN));
        if (!trial->estimated)
            print_bar(trial, &shown);
        else if (!failed)
            fprintf(job.text, "     %s", result->estimated ? result->limit : "(timed on this CPU)");
        fputc('\n', job.text);
    }
    fflush(job.text);
    if (failed)
        fprintf(stderr, "%s: %s\n", result->variant->name, result->note);
}

void table_foot(const Trial *trial)
{
    const Result *fastest = NULL;
    double copies_ms = trial->copies_ms;
    for (const Result *row = trial->results; row < trial->results + trial->count; row++)
        if (isfinite(row->total_ms) && !row->variant->pipeline &&
            (!fastest || row->total_ms < fastest->total_ms))
            fastest = row;
    if (!fastest || (job.exercise->task && job.exercise->task->on_host))
        return;

    fputc('\n', job.text);
    if (job.options.pinned)
        fprintf(job.text, "Copies take %s from pinned memory, and %s from ordinary memory.\n",
                time_of(fastest, copies_ms), time_of(fastest, trial->pageable_copies_ms));
    double share = copies_ms / fastest->total_ms;
    const char *lesson = share < 0.5 ? ": here the work outweighs the journey."
                         : job.exercise->unit == ITERATIONS
                             ? ": a longer solve would spread their cost."
                             : ": the GPU pays once the data stays on it.";
    fprintf(job.text, "Copies take %.1f%% of the fastest run%s\n", 100 * share, lesson);
}

void table_checked(const Trial *trial)
{
    fprintf(job.text, "\nThe emulator ran and checked each variant at %s.\n",
            problem_text(trial->shape));
    fputs("It leaves out NVIDIA's libraries, and the CPU's rows at the full size.\n", job.text);
}
