// The instance in hand, which is one task of the spec at one shape: how it is set up, called,
// checked and estimated.
#pragma once

#include "element.h"
#include "harness.h"

// ---- task.c: reading a task of the spec ----

// The task with its defaults filled in, which is what every other function takes. Stops the
// program, with status 2, if the spec has left out what has no default.
const Task *with_defaults(const Task *task);

int side_count(const Task *task);

// The nearest shape, no smaller, that the task allows.
Shape fit_shape(const Task *task, Shape shape);

// "rows = 33, cols = 17"
const char *size_in_words(const Task *task, Shape shape);

// ---- instance.c: its operands, on the host and on the device ----

enum { MAX_OPERANDS = 12 };

typedef struct {
    const Task *task;
    Shape shape;
    Cost cost;
    Precision precision; // fp16 if an input is, and else the output's
    Operand operands[MAX_OPERANDS], *output;
    size_t count;

    Pass pass;
    uint64_t largest; // of the exact pass's floats
    bool as_halves;   // see instance_read_as_halves
} Instance;

extern Instance instance;

#define FOR_EACH_OPERAND(it)                                                                       \
    for (Operand * (it) = instance.operands; (it) < instance.operands + instance.count; (it)++)

// Grows whenever an input changes, so that answers can be kept until then.
extern uint64_t input_changes;

// Allocates nothing, and leaves the instance in hand as it is.
Cost task_cost(const Task *task, Shape shape);

// Makes that the instance in hand, with no arrays yet.
void instance_describe(const Task *task, Shape shape);
void instance_allocate(Operand *operand, Place place);

// The two together, for every operand.
void instance_begin(const Task *task, Shape shape);
void instance_end(void);

// For a size too large to build: the host gets no arrays, unless the task has a `fill`. The inputs
// get the timed pass's values.
void instance_begin_sampled(const Task *task, Shape shape);

// Gives the inputs new values: on the host where they have arrays, and to at() in any case.
void instance_fill(Pass pass, uint64_t seed);

// Changes one entry on the host.
void instance_set(const Operand *operand, size_t i, double value);

// While this is on, at() rounds floats to fp16, as a variant of that precision does.
void instance_read_as_halves(bool on);

void instance_upload(const Operand *operand);
void instance_copy_in(void); // uploads the inputs
void instance_call(AnyFunction *function, Place place);
void instance_copy_out(void);

// ---- check.c: judging its output, entry by entry, against the spec's answer ----

// An entry may be off by a share of its magnitude: none for integers and on the exact pass, and
// else 16 unit roundoffs of its type, or 64 for sums of fp16 products. NaN is wrong.

// Not for a task that has only a `judge`.
Answer right_answer(size_t entry);

// Could rounding alone have made `value` of that answer?
bool is_close(double value, Answer answer);

// The number of entries if none is wrong.
size_t first_wrong_entry(void);

// Whether every entry is right, or the task's `judge` is content.
bool output_is_right(void);

// Would the whole answer take so much longer than reading the inputs that only samples are checked?
bool check_takes_samples(void);

// These set result->error, and fail the result at the first wrong entry.
void check_output(Result *result);
void check_row(size_t row, Result *result);

// ---- estimate.c: what a card would take, where the back end can estimate that ----

// Stops the program, with status 2, if no card has that name. NULL names the default one.
const EmuCard *estimate_card(const char *name);

// The three steps that estimate a call at that size from a sample of its blocks. No instance may
// be in hand. The first returns false, with the reason in `estimate`, if it cannot be sampled.
bool begin_sample(const Task *task, Shape shape, const EmuCard *card, EmuEstimate *estimate);
EmuEstimate estimate_call(AnyFunction *function, const EmuCard *card, double flops);
void end_sample(void);
