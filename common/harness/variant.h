// A variant is one way to solve an exercise's problem: one row in its table.
#pragma once

#include <stdbool.h>

typedef enum { CPU, CORE, TUNED, LIBRARY, STUDENT } Kind;

typedef enum { FP32, FP16, FP32_SPLIT, FP64 } Precision;

// What only the row can know. A file's own needs are in its "// Needs" line: see needs.h.
typedef enum { NEEDS_NOTHING, NEEDS_OPENMP, NEEDS_PINNED } Needs;

// A function of the problem's own type, whatever its parameters.
typedef void AnyFunction();

typedef enum { ON_HOST, ON_DEVICE } Place;

typedef struct {
    const char *name;
    Kind kind;
    AnyFunction *run;
    const char *idea; // a few words for --list

    // The rest is optional.
    bool slow; // too slow for a large problem: it gets a smaller one
    Needs needs;
    Precision precision;   // where it is not the exercise's own
    AnyFunction *prepare;  // once, not timed: handles and workspaces
    AnyFunction *setup;    // once, after `prepare`, timed as setup_ms: rounding or re-laying inputs
    void (*release)(void); // undoes `prepare`, even one that declined
    AnyFunction *pipeline; // the whole job from host memory, own copies included: its total_ms
} Variant;
