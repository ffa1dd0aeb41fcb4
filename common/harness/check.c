#include "instance.h"
#include <assert.h>

enum { SAMPLES = 4096 };
static const double TERMS_WORTH_KEEPING = 64, FEW_STEPS = 1 << 25;

// Which entries to look at: `count` of them, by their index in the whole output.
typedef struct {
    size_t first, count;
    bool sampled;
} Selection;

// ---- The right answer ----

static Answer *kept; // every entry's, or NULL
static uint64_t kept_at;

bool check_takes_samples(void)
{
    return instance.cost.steps > fmax(FEW_STEPS, 4 * instance.cost.bytes) &&
           entry_count(instance.output) > SAMPLES && !instance.task->answers;
}

// Many variants are held against one answer, so one that is slow to work out is kept.
static void keep_answers(void)
{
    const Task *task = instance.task;
    size_t count = entry_count(instance.output);
    if (kept_at == input_changes)
        return;
    kept_at = input_changes;
    free(kept);
    kept = NULL;
    if (task->answer &&
        (!instance.output->host || check_takes_samples() ||
         (!task->answers && instance.cost.steps < TERMS_WORTH_KEEPING * (double)count)))
        return;
    assert(task->answer || task->answers); // a task with only a `judge` does not come here
    if (!(kept = calloc(count, sizeof *kept)))
        fail(EXIT_USAGE, "the host has no room for the right answer; try a smaller --size");
    if (task->answers) {
        task->answers(kept);
        return;
    }
#pragma omp parallel for if (instance.cost.steps > (double)WORTH_THREADS)
    for (size_t entry = 0; entry < count; entry++)
        kept[entry] = task->answer(entry);
}

static inline Answer look_up(size_t entry)
{
    Answer answer = kept ? kept[entry] : instance.task->answer(entry);
    return (Answer){answer.value + answer.lost, answer.magnitude, .terms = answer.terms};
}

Answer right_answer(size_t entry)
{
    keep_answers();
    return look_up(entry);
}

// ---- Comparing ----

// A plain fp32 loop stays under 4 unit roundoffs. Tensor cores truncate where it would round.
static double tolerance(void)
{
    Element element = instance.output->element;
    if (instance.task->tolerance > 0)
        return instance.task->tolerance;
    if (element == HALVES) // which cannot hold even the exact pass's sums
        return 2 * 0x1p-11;
    if (instance.pass == EXACT_PASS || is_integer(element))
        return 0;
    return (instance.precision == FP16 || instance.as_halves ? 64 : 16) *
           (element == DOUBLES ? 0x1p-53 : 0x1p-24);
}

bool is_close(double value, Answer answer)
{
    return fabs(value - answer.value - answer.lost) <= tolerance() * answer.magnitude;
}

// The first four samples are the corners, and a quarter of the rest lie on the edges, where the
// tiles are ragged.
static size_t sample_index(const Operand *out, size_t sample)
{
    size_t row = random_bits(1, sample) % out->rows, col = random_bits(2, sample) % out->cols;
    if (sample < 4 || sample % 8 == 0)
        row = (sample < 4 ? sample & 1 : sample & 8) ? out->rows - 1 : 0;
    if (sample < 4 || sample % 8 == 1)
        col = (sample < 4 ? sample & 2 : sample & 8) ? out->cols - 1 : 0;
    return row * out->cols + col;
}

// Returns the first wrong entry, or the number of entries, and gives the worst error.
static size_t compare(Selection selection, double *error)
{
    const Operand *out = instance.output;
    double allowed = tolerance(), worst = 0;
    size_t first = entry_count(out);
    bool threaded = selection.sampled || selection.count > WORTH_THREADS;
    (void)threaded; // unused without OpenMP
    keep_answers();

#pragma omp parallel for reduction(max : worst) reduction(min : first) if (threaded)
    for (size_t i = 0; i < selection.count; i++) {
        size_t entry = selection.sampled ? sample_index(out, i) : selection.first + i;
        Answer answer = look_up(entry);
        double difference = fabs(load_element(out->result, out->element, entry) - answer.value);
        if (!(difference <= allowed * answer.magnitude) && entry < first) // NaN too
            first = entry;
        if (difference > worst * answer.magnitude)
            worst = difference / answer.magnitude;
    }
    double wanted = first < entry_count(out) ? look_up(first).value : 0;
    if (allowed == 0 && out->element == FLOATS && (float)wanted != wanted)
        fail(EXIT_USAGE, "spec.c needs a .tolerance, since no float is exactly its answer %.9g",
             wanted);
    *error = worst;
    return first;
}

size_t first_wrong_entry(void)
{
    double error = 0;
    return compare((Selection){0, entry_count(instance.output), false}, &error);
}

bool output_is_right(void)
{
    return instance.task->judge ? !instance.task->judge()
                                : first_wrong_entry() == entry_count(instance.output);
}

// ---- A row of a table ----

static void check_entries(Selection selection, Result *result)
{
    const Operand *out = instance.output;
    size_t entry = compare(selection, &result->error);
    if (entry == entry_count(out))
        return;

    const char *place = out->rows == 1
                            ? text_of("[%zu]", entry)
                            : text_of("[%zu][%zu]", entry / out->cols, entry % out->cols);
    if (isnan(got(out, entry))) {
        result->error = NAN;
        result_fail(result,
                    "%s%s is NaN: it was never written, or was made from what nothing wrote",
                    out->name, place);
    } else {
        result_fail(result, "%s%s is %.9g, but should be %.9g", out->name, place, got(out, entry),
                    look_up(entry).value);
    }
}

void check_output(Result *result)
{
    if (result->status != PASSED)
        return;
    if (instance.task->judge) {
        const char *wrong = instance.task->judge();
        if (wrong)
            result_fail(result, "%s", wrong);
        return;
    }
    bool sampled = check_takes_samples();
    instance_read_as_halves(result->precision == FP16 && instance.precision != FP16 &&
                            instance.pass == TIMED_PASS); // fp16 holds the exact pass's integers
    check_entries((Selection){0, sampled ? SAMPLES : entry_count(instance.output), sampled},
                  result);
}

void check_row(size_t row, Result *result)
{
    check_entries((Selection){row * instance.output->cols, instance.output->cols, false}, result);
}
