#include "harness/needs.h"
#include "job.h"

// How long a row may be repeated for. Times that are no GPU's deserve little.
static const double ROW_BUDGET_MS = 400, TOKEN_BUDGET_MS = 10;
static const double MOST_RUNS = 15; // unless --repeat says

// Where the driver's loops stand.
static Trial *trial;
static int pass;
static size_t turn; // each row has two in a pass: the rows that others are compared with go first
static Result *running;
static size_t runs; // begun so far; the first is a warm-up, unless it is the only one
static double run_ms[MAX_REPEAT + 1];

void trial_begin(Trial *plan)
{
    trial = plan;
    pass = EXACT_PASS - 1;
    memory_has_device = trial_needs_device(trial);
    progress_begin("making the inputs");
}

// ---- Each set of inputs ----

bool next_inputs(void)
{
    if (++pass > TIMED_PASS)
        return false;
    turn = 0;
    progress_begin("making the inputs");
    if (job.exercise->task)
        instance_fill(current_pass(), job.options.seed);
    return true;
}

Pass current_pass(void)
{
    return (Pass)pass;
}

uint64_t current_seed(void)
{
    return job.options.seed;
}

// The driver's own copies are not timed, so that it need hold only one stopwatch.
static double time_copies(void)
{
    CUDA_CHECK(cudaDeviceSynchronize());
    timer_start(false);
    memory_copy(INPUT);
    memory_copy(OUTPUT);
    CUDA_CHECK(cudaDeviceSynchronize());
    return timer_stop();
}

static void begin_pass(void)
{
    memory_seal_inputs();
    memory_poison_device_outputs();
    if (pass == EXACT_PASS) {
        memory_poison_host_outputs(); // touches their pages, which no timed copy should pay for
        if (job.options.pinned) {
            trial->pageable_copies_ms = time_copies();
            memory_pin();
        }
    } else if (trial->timed) {
        trial->copies_ms = time_copies();
    }
    progress_end();
}

// ---- Each run ----

static Place place_of(const Variant *variant)
{
    return variant->kind == CPU ? ON_HOST : ON_DEVICE;
}

// Is the row in hand repeated and timed, or does it just run once?
static bool is_timed(void)
{
    return trial->timed && pass == TIMED_PASS;
}

// Notes the time of the run that has just ended, if any.
static bool wants_another_run(double latest_ms)
{
    if (runs > 0) {
        run_ms[runs - 1] = latest_ms;
        double budget_ms = backend.real_times ? ROW_BUDGET_MS : TOKEN_BUDGET_MS;
        size_t repeat = job.options.repeat;
        double wanted = repeat ? (double)repeat : fmin(MOST_RUNS, budget_ms / run_ms[0]);
        if (!is_timed() || (double)runs > wanted)
            return false;
    }
    runs++;
    return true;
}

static int ascending(const void *one, const void *other)
{
    double a = *(const double *)one, b = *(const double *)other;
    return (a > b) - (a < b);
}

// The median, and the width of the middle half as a percentage of it.
static double median_ms(double *spread_pct)
{
    double *ms = run_ms + (runs > 1);
    size_t count = runs - (runs > 1);
    qsort(ms, count, sizeof *ms, ascending);
    double median = (ms[(count - 1) / 2] + ms[count / 2]) / 2;
    *spread_pct = 100 * (ms[count - 1 - count / 4] - ms[count / 4]) / median;
    return median;
}

static void look_for_faults(Result *row)
{
    if (backend_take_fault())
        result_fail(row, "the emulator found the mistake above");
    cudaError_t error = cudaGetLastError();
    if (error != cudaSuccess)
        result_fail(row, "a launch was refused: %s. %s", cudaGetErrorString(error),
                    usual_cure(error));
    memory_find_damage(row);
}

static void watch_run(Result *row, bool begins)
{
    if (job.mode->watch_run && row->variant->kind != CPU)
        job.mode->watch_run(trial, row, begins);
}

bool next_run(Result *row)
{
    if (runs > 0)
        watch_run(row, false);
    if (!wants_another_run(row->run_ms)) {
        row->kernel_ms = median_ms(&row->spread_pct);
        look_for_faults(row);
        return false;
    }
    if (job.exercise->task && instance.output->role == UPDATED)
        instance_upload(instance.output);
    if (row->variant->needs == NEEDS_OPENMP && is_timed())
        spread_threads();
    if (row->variant->kind != CPU) {
        memory_poison_device_outputs();
        if (job.exercise->unit == BYTES) // or a small problem is served faster than memory could
            backend_flush_cache();
        backend_hold_queue();
    }
    watch_run(row, true);
    return true;
}

void run_on_cpu(Result *row)
{
    while (next_run(row)) {
        timer_start(false);
        job.exercise->launch(row->variant->run, ON_HOST);
        row->run_ms = (float)timer_stop();
    }
}

// The whole job from host memory, by a variant that makes its own copies.
static void run_pipeline(Result *row)
{
    double ms = 0, spread_pct = 0;
    memory_poison_host_outputs();
    for (runs = 0; wants_another_run(ms); ms = timer_stop()) {
        timer_start(false);
        job.exercise->launch(row->variant->pipeline, ON_HOST);
        CUDA_CHECK(cudaDeviceSynchronize());
    }
    row->total_ms = median_ms(&spread_pct);
    look_for_faults(row);
    check_output(row);
}

// ---- Each variant ----

static bool prepare_variant(Result *row)
{
    const Variant *variant = row->variant;
    if (variant->kind == STUDENT)
        construct_student();
    if (variant->prepare)
        job.exercise->launch(variant->prepare, place_of(variant));
    if (variant->setup && !declined()) {
        timer_start(variant->kind != CPU);
        job.exercise->launch(variant->setup, place_of(variant));
        row->setup_ms = timer_stop();
    }
    if (declined())
        result_skip(row, declined());
    return !declined();
}

static bool begin_row(Result *row)
{
    running = row;
    progress_begin(row->variant->name);
    row->work = job.exercise->cost(trial->shape).work;
    if (row->variant->kind == CPU || (job.exercise->task && job.exercise->task->on_host))
        memory_poison_host_outputs();
    runs = 0;
    if (row->variant->kind == CPU && is_timed())
        wait_for_quiet();
    return prepare_variant(row);
}

static void end_row(Result *row)
{
    const Variant *variant = row->variant;
    if (variant->kind != CPU)
        row->total_ms = (variant->setup ? row->setup_ms : 0) + row->kernel_ms + trial->copies_ms;
    if (variant->pipeline && row->status == PASSED)
        run_pipeline(row);
    if (variant->release)
        variant->release();
    workspace_reset();

    if (row->status != PASSED || !trial->timed) // a wrong result gets no time and no rank
        row->kernel_ms = row->spread_pct = row->setup_ms = row->total_ms = NAN;
    result_set_rate(row, job.exercise->unit);
    running = NULL;
    progress_end();
}

static void tell_mode(void (*hook)(const Trial *, const Result *), const Result *row)
{
    if (hook && pass == TIMED_PASS && turn >= trial->count)
        hook(trial, row);
}

Result *next_variant(void)
{
    if (!running)
        begin_pass();
    for (; turn < 2 * trial->count; turn++) {
        Result *row = &trial->results[turn % trial->count];
        bool its_turn = (trial->timed && table_is_baseline(row)) == (turn < trial->count);
        if (!running) {
            tell_mode(job.mode->row_begins, row);
            if (its_turn && row->status == PASSED && pass < row->passes && begin_row(row))
                return row;
        }
        if (running)
            end_row(row);
        tell_mode(job.mode->row_ends, row);
    }
    return NULL;
}
