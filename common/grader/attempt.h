// One call of the student's function on one problem, and what came of it.
#pragma once

#include "harness/instance.h"
#include "judge.h"

// harness/instance.h has the task, the shape and the operands.
typedef struct {
    double *before; // what each entry of the output holds when the call begins

    // After a call.
    bool clean;
    bool right_for_integers; // at this shape
    Watched seen;
    double steps; // of every call at this shape
} Attempt;

// The one in hand.
extern Attempt attempt;

void attempt_begin(const Task *task, Shape shape);

// Gives the inputs new values on the host, and the output junk unless it is an input too.
void attempt_fill(Pass pass);

// Calls the function. Returns false if the emulator, CUDA or a guard zone showed a mistake: then
// attempt_harm says what it was, unless the emulator has made a finding of it.
bool attempt_call(void);
const char *attempt_harm(void);

// The same, between copying everything in and copying the output back.
bool attempt_run(void);

// The same, but the output is memory that nothing has written.
bool attempt_run_on_fresh_output(void);

// Does the entry hold what it held before the call?
bool is_untouched(size_t entry);

// Judges the call that has just been made, and reports what is wrong.
bool attempt_is_acceptable(void);

// Integers show a wrong term, however small, and random numbers a loss of precision. Makes the
// `first` pass, and the other too if that cost no more steps than are `affordable`.
bool is_right_at(const Task *task, Shape shape, Pass first, double affordable);

// The shape that --size gives this task. Stops the program, with status 2, if it is no size.
Shape shape_from(const Task *task, const char *size);
