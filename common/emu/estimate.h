// What some host code asks of a GPU, and how long a real card would take over it.
//
//     emu_sample_on(card);                 // leave this out to run every launch in full
//     ... allocate the operands ...
//     emu_estimate_begin(card);
//     matmul(a, b, c, 4096, 4096, 4096);
//     EmuEstimate estimate = emu_estimate_end((EmuWork){.flops = 2.0 * 4096 * 4096 * 4096});
//     ... free them ...
//     emu_sample_off();
//
// docs/estimates.md gives the method and its errors.
#pragma once

#include "estimate/cards.h"
#include <stdio.h>

// A request is one warp's load, store or atomic, as nvcc would issue it: a value that is loaded
// twice stays in a register, and a thread's neighbouring accesses to shared memory become one.
typedef struct {
    double requests;
    double lanes;          // that took part in them
    double bytes;          // that those lanes asked for
    double wide_bytes;     // the part of them that was asked for 16 at a time
    double distinct_bytes; // without those that another lane of the request asked for too
    // In global memory: 32-byte sectors, and the fewest that could hold each request's bytes.
    double sectors, packed_sectors;
    // In shared memory: passes through the banks, and those of them that conflicts caused.
    double wavefronts, conflicts;
} EmuTraffic;

// Scaled to the whole call. They depend on the card only if the host code asks about it.
typedef struct {
    double launches, syncs; // a sync is a call in which the host waits for the device
    double copies, fills;   // cudaMemcpy and cudaMemset calls, and their kin
    double bytes_to_device, bytes_to_host, bytes_on_device; // copied or filled
    // The most global bytes that one block asks for, and that one thread or those that take its
    // place on the card do; summed over launches.
    double busiest_block_bytes, busiest_thread_bytes;
    EmuTraffic global_loads, global_stores, global_atomics;
    EmuTraffic shared_loads, shared_stores, shared_atomics;
    double tensor_flops; // of warps' mma instructions
} EmuCounts;

// What the emulator cannot count. Zeros leave arithmetic out of the estimate.
typedef struct {
    double flops; // a multiply-add is two
    bool fp64;
    bool cold; // the call starts with nothing in the L2 cache
    // For a call that was run in full on a small problem: the real one is this many times as large,
    // in its grids, arrays and loops but not in its launches. Only times are stretched, not counts.
    double stretch;
} EmuWork;

typedef struct {
    char failure[200]; // why there is no estimate; empty if there is
    EmuCounts counts;
    double kernel_ms;   // on the device, with the gaps between launches
    double copy_ms;     // the call's own copies to and from the host
    const char *limit;  // "DRAM", "latency", "too few blocks" and so on
    const char *advice; // a sentence on what loosens that limit
    char place[80];     // of the line that costs most, such as "student.cu:14"; may be empty
    char line[120];     // its text
    double line_share;  // of the kernels' time
} EmuEstimate;

// Until emu_sample_off, the emulator answers as this card would, and a launch runs only a few of
// its blocks and the first rounds of their long loops. Results mean nothing, and nothing is
// checked. New memory holds zeros, and costs nothing until it is touched. Large fills reach
// only the first pages that are read, and large copies after emu_estimate_begin are left undone.
void emu_sample_on(const EmuCard *card);
void emu_sample_off(void);

void emu_estimate_begin(const EmuCard *card);
EmuEstimate emu_estimate_end(EmuWork work);

// One cudaMemcpy between the host and the card.
double emu_copy_ms(const EmuCard *card, double bytes, bool pinned);

// --explain is an estimate that prints its counts. `flops` is the arithmetic of all the launches,
// or 0 if unknown.
void emu_explain_begin(const EmuCard *card);
EmuEstimate emu_explain_end(FILE *out, double flops);

// EMU_EXPLAIN=1 does the same for a whole program, and adds the times on the card EMU_CARD.
void emu_explain_if_asked(void);
