// A problem, as its spec.c describes it to the driver, the grader and the estimate.
//
// A spec.c declares the operands of the student's function, calls it, and works out one entry of
// the right answer. It keeps its sizes and operands in static variables, since one size is in hand
// at a time. A field that is left out takes the default that its comment gives.
#pragma once

#include "problem.h"
#include <math.h>

// ---- Operands ----

typedef enum { FLOATS, DOUBLES, HALVES, INTS, UNSIGNEDS, UNSIGNED_CHARS } Element;

// An array that the function is given. A vector has one row.
typedef struct {
    const char *name;
    size_t rows, cols;
    Element element;
    Role role;

    // Optional: entry i of an input, made from 64 random bits and nothing else that varies.
    double (*value)(size_t i, uint64_t bits, Pass pass);

    void *data;          // what `call` passes: one of the next two
    void *host, *device; // at a size that is only sampled, `host` is NULL
    void *result;        // the output after a call, on the host
    uint64_t seed;
    const float *floats; // at()'s short cut
} Operand;

// For a task's `operands`. A task has one output, or one operand that it updates.
Operand *input(const char *name, size_t rows, size_t cols, Element element);
Operand *output(const char *name, size_t rows, size_t cols, Element element);
Operand *updated(const char *name, size_t rows, size_t cols, Element element);
Operand *scratch(const char *name, size_t rows, size_t cols, Element element);

// Entry i, counted row after row: of an input before the call, and of the output after it.
// at() works at any size: where there is no array, it makes the one entry.
double input_entry(const Operand *operand, size_t i);
double got(const Operand *operand, size_t i);

static inline double at(const Operand *operand, size_t i)
{
    return operand->floats ? operand->floats[i] : input_entry(operand, i);
}

// ---- The right answer ----

// One entry of it. Rounding errors scale with `magnitude`, the sum of the terms' absolute values,
// and not with `value`, in which the terms may have cancelled. An entry that is no sum sets those
// two itself.
typedef struct {
    double value, magnitude;
    double lost; // what rounding has taken from `value`
    size_t terms;
} Answer;

extern double *term_log; // if not NULL, it receives the terms: the grader's advice needs them

static inline void add_term(Answer *sum, double term)
{
    double total = sum->value + term, added = total - sum->value;
    sum->lost += (sum->value - (total - added)) + (term - added); // Knuth's two-sum
    sum->value = total;
    sum->magnitude += fabs(term);
    if (term_log)
        term_log[sum->terms] = term;
    sum->terms++;
}

// ---- A task: one function that the student writes ----

// `call` is given the student's function, a rung or a library's, and gives it its type back:
// AS(sum_student, function)(x->data, result->data, n).
#define AS(model, function) ((__typeof__(model) *)(function))

typedef struct Task {
    const char *name;
    AnyFunction *function; // after `#pragma weak NAME`, NULL if the student's file lacks it
    const char *sides[MAX_DIMENSIONS]; // the names of its sizes
    Shape full;                        // the size that is timed and estimated

    void (*operands)(Shape shape); // declares them, and does nothing that takes long
    void (*call)(AnyFunction *function);

    // What is right: one entry, or all of them at once, or both if all at once is much sooner.
    // Where many outputs are right, `judge` returns NULL or what is wrong, in place of these.
    Answer (*answer)(size_t entry);
    void (*answers)(Answer *entries); // they start as zeros
    const char *(*judge)(void);

    // The rest is optional.
    void (*fill)(Pass pass); // rewrites inputs' `host` arrays; the task then always has them
    double tolerance;        // as a share of the magnitude, on both passes; else see instance.h
    size_t multiple;         // every side is rounded up to a multiple of this
    bool on_host;            // the function takes host pointers
    const char *advice;      // for a wrong result whose cause the grader cannot name

    // Turns of the innermost loop, were one thread to do it all; else the largest operand's
    // entries.
    double (*steps)(void);
    double flops_per_step; // 1 for an addition, 2 for a multiply-add
    Unit unit;
    double calls; // how many of them a driver's timed run makes: 1

    // Each list runs from small to large, and ends in zeros. task.c has the defaults.
    const Ragged *ragged; // small and awkward; a task of three sides has no default
    const Shape *bulky;   // large in every direction, as far as the emulator's budget goes
    const Shape *huge;    // about as large as `full`, so the emulator only samples them
    const Shape *beyond;  // larger than the task asks for, so a mistake there earns only a note
    const Shape *large;   // for a GPU
    const Ragged *rungs;  // more for a driver's --check, where TRY needs a GPU or --full
    Shape small;          // what a driver runs in the emulator
    Shape round;          // small and round, as naive checks have it
    Shape explained;      // for --explain, large enough to fill the tiles; else `round`
    double effort;        // scales the grader's budget in the emulator: 1
} Task;

enum { MAX_TASKS = 4 };

typedef struct {
    const char *name; // its folder's
    const char *title;
    Task tasks[MAX_TASKS + 1];
    const Task *together;       // optional: uses all the tasks' functions, once each is right
    const struct Level *levels; // see grader/levels.h
} Spec;

extern const Spec spec;
