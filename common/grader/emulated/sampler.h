// Runs a few blocks of each launch in place of all. A stray index, a race or a grid that has
// stopped growing shows in the first and the last block as well as in all of them, and so does a
// wrong sum.
#pragma once

#include "emu/listener.h"
#include <stddef.h>

// From now on the card is a large one, whose memory starts as zeros.
enum { SAMPLED_SM_COUNT = 132 };
void sampler_start(void);

// How much of a call runs.
typedef struct {
    uint64_t blocks; // of each launch
    double accesses; // after so many a block is cut short,
    double patience; // but until a result can be checked, the blocks together may make so many more

    // A launch that only fills a workspace runs in full while so many steps last. What the later
    // launches store can then be checked.
    double spare_steps;
} Look;

// Before a call at the instance in hand.
void sampler_begin(Look look);

// A plain store to the output.
typedef struct {
    size_t entry;
    uint32_t block, thread;
    Site site;
    bool settled; // its block is done with that entry
} Store;

typedef struct {
    const Store *stores; // those that the blocks which did not run cannot have changed, by entry
    size_t store_count;
    bool needs_all;     // of the blocks, for any result to mean something
    bool met_workspace; // a launch was given up, since what it read was incomplete
    bool seems_short;   // blocks were cut short, but their finished warps point to too small a grid
    double steps;       // a guess at those of all the blocks
} Sampled;

// After the call. Makes a finding if its grids cannot have written the whole output, or read the
// whole of the largest input, going by the busiest block that ran.
Sampled sampler_end(void);
