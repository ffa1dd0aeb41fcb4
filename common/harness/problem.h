// The terms in which any problem is described, with a spec.c or without.
#pragma once

#include "shape.h"
#include "variant.h"
#include <stdint.h>

// Of an array.
typedef enum {
    INPUT,   // must be the same after a call as before it
    OUTPUT,  // starts each call as junk
    UPDATED, // an output whose old contents are an input
    SCRATCH,
} Role;

// What the rate counts, and so which of the card's peaks it is held against.
typedef enum { BYTES, FLOPS, ITERATIONS } Unit;

// In double, since the cost of an absurd size must not overflow before it is refused.
typedef struct {
    double bytes; // of memory, on the host and again on the device
    double work;  // in the task's Unit, or NaN if that is not known
    double steps; // of the innermost loop, were one thread to do it all
    double flops;
} Cost;

// ---- Seeded inputs: an entry depends on the seed and its index, and not on the thread count ----

// Every function meets two sets of inputs.
typedef enum {
    EXACT_PASS, // integers, so small that no sum of their products is rounded
    TIMED_PASS, // random numbers between -1 and 1
} Pass;

// A loop of fewer steps is done sooner than OpenMP can wake its threads.
enum { WORTH_THREADS = 1 << 18 };

// 64 random bits: the index-th of the sequence that `seed` names (SplitMix64).
static inline uint64_t random_bits(uint64_t seed, uint64_t index)
{
    uint64_t bits = seed + (index + 1) * 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}
