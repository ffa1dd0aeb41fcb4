// What a problem of some size takes.
#pragma once

// What the rate counts, and so which of the card's peaks it is held against.
typedef enum { BYTES, FLOPS, ITERATIONS } Unit;

// In double, since the cost of an absurd size must not overflow before it is refused.
typedef struct {
    double bytes; // of memory, on the host and again on the device
    double work;  // in the task's Unit, or NaN if that is not known
    double steps; // of the innermost loop, were one thread to do it all
    double flops;
} Cost;
