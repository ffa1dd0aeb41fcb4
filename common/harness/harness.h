// What the drivers and the grader are built from: results, arrays, the card, a stopwatch and
// output files. instance.h adds what needs a spec.
#pragma once

#include "backend/backend.h"
#include "fail.h"
#include "gpu.h"
#include "problem.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

BEGIN_C

// ---- result.c: what one variant did on one problem, which is a row of the table and the CSV ----

typedef enum { PASSED, FAILED, SKIPPED } Status;

// A number that does not apply is NaN, and a text NULL.
typedef struct {
    const Variant *variant;
    Precision precision;
    Status status;
    char note[400]; // why it failed or was skipped

    float run_ms; // of the latest run: the driver sets it
    double kernel_ms, spread_pct, setup_ms, total_ms;
    double work; // what the rate counts; starts as the exercise's Cost.work
    double rate, peak_pct;
    double error; // the worst error, as a share of what it is measured against

    int passes; // that it runs: both, unless it is only to be estimated

    // Where the times are estimates. If they are NaN, the note says why.
    bool estimated;
    const char *limit;
    double requested_bytes; // of global memory, by all its threads

    // For solvers.
    const char *method, *precond, *storage;
    double iterations, residual, first_pass_iterations;
} Result;

// Marks the result as failed. The first reason given is the one that stays.
PRINTF_LIKE(2) void result_fail(Result *result, const char *format, ...);

void result_skip(Result *result, const char *reason);

// Works out its rate from its work and its time, and its share of the card's peak.
void result_set_rate(Result *result, Unit unit);

// A result with no figures yet. It stands as passed until something fails it.
Result result_new(const Variant *variant, Precision usual);

// ---- memory.c: the arrays of the problem in hand, and the traps around them ----

// malloc and cudaMalloc for rows × cols elements, with a guard zone on either side. A vector has
// one row. Both stop the program if memory runs out.
void *host_array(const char *name, size_t rows, size_t cols, size_t element_size, Role role);
void *device_array(const char *name, size_t rows, size_t cols, size_t element_size, Role role);

void memory_free_arrays(void);

// While this is off, device_array allocates nothing and gives NULL.
extern bool memory_has_device;

// Copies each device array of that role from or to the host array of its name.
void memory_copy(Role role);

// The milliseconds that those copies would take on that card, were they `stretch` times as large.
double memory_estimate_copies(const EmuCard *card, double stretch, bool pinned);

// Page-locks the host's inputs and outputs, so that the GPU can copy them directly.
void memory_pin(void);

// Remembers what the device's inputs hold now.
void memory_seal_inputs(void);

void memory_poison_host_outputs(void);
void memory_poison_device_outputs(void);

// Fails the result if an input or a guard zone has changed, and mends it for the next variant.
void memory_find_damage(Result *result);

// ---- workspace.c: the other side of gpu.h's `workspace` and `decline` ----

// Why the rung in hand has declined its problem, or NULL.
const char *declined(void);

// Frees its workspaces and forgets its reason.
void workspace_reset(void);

// ---- card.c: is the card usable, what is it called, and how fast could it be? ----

// Stops the program, with status 3 and the cure, unless the card can run our kernels.
void card_open(const char *exercise);

const char *card_name(void);
int card_capability(void); // 90 for compute capability 9.0
double card_free_bytes(void);

// NaN where the peak is not known.
double card_peak(Unit unit, Precision precision); // bytes or operations a second

// Has the name, the capability and the peaks be another card's, until that is NULL again.
void card_pretend(const EmuCard *card);

// A sentence on what usually mends the error.
const char *usual_cure(cudaError_t error);

// ---- timer.c: a stopwatch for the device (CUDA events) or the host (the monotonic clock) ----

double host_clock_ms(void);

// On the device this first holds the queue, so that the time to enqueue a launch is not counted.
void timer_start(bool on_device);

// Leaves out what happens between the two, such as a check on the host in the middle of a solve.
// Pausing waits for the device.
void timer_pause(void);
void timer_resume(void);

// Waits for the device, and returns the milliseconds counted.
double timer_stop(void);

// ---- output_file.c: written whole or not at all, so what stood there survives any failure ----

typedef struct OutputFile OutputFile;

// Stops the program with status 2, naming `option`, unless `path` can be written. It changes
// nothing there yet, so call it early. "-" is standard output. That, a device and a pipe are
// written directly.
OutputFile *output_open(const char *option, const char *path);

FILE *output_stream(OutputFile *file);

// Puts what was written in place, and frees `file`. Stops with status 2 if that fails. A file that
// is never committed leaves nothing behind.
void output_commit(OutputFile *file);

// Do two paths lead to one file, be it through links or before it exists? /dev/null and a
// terminal do not count: sharing one loses nothing.
bool same_file(const char *path, const char *other);

// ---- format.c: text that can be a printf argument ----

// sprintf, into memory that is never freed: these programs make little text, and soon end.
PRINTF_LIKE(1) char *text_of(const char *format, ...);

// Three significant digits, or all of a whole number's, and then the suffix. NaN gives "".
const char *format_number(double number, const char *suffix);

const char *format_time(double milliseconds); // "21.0 µs", "4.51 ms", "40.2 s"
const char *format_bytes(double bytes);       // "17 MB", "4.3 GB"

END_C
