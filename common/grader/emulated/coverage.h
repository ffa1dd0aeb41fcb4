// Can the call's grids reach every element of an operand, going by the busiest block that ran?
#pragma once

#include "emu/listener.h"
#include "harness/spec.h"

typedef struct {
    const Operand *operand;
    double in_block, in_launch, busiest_block, most; // in bytes
    bool reached_the_end, unsure;
    EmuConfig busiest_launch;
} Coverage;

// At each access to the operand, after each block that runs, and after each launch.
void cover(Coverage *coverage, const Buffer *buffer, const char *address, size_t bytes);
void end_block_for(Coverage *coverage);
void end_launch_for(Coverage *coverage, const Launch *launch, double blocks_left);

// After the call: whether they cannot, and a finding if so. The verb is "read" or "written".
bool falls_short(const Coverage *coverage);
void find_shortfall(const Coverage *coverage, const char *verb);
