// How the files of this folder hand a block on to each other. See profile.h.
#pragma once

#include "profile.h"

// One lane's execution of an instruction.
typedef struct {
    uintptr_t address;
    Instruction *instruction;
    double weight; // how many it stands for, with the rounds that were left out
    uint32_t
        bytes; // or an OVERHEAD's kinds, an MMA's flops, a LOOP_CUT's rounds over those recorded
    uint32_t window; // steps share one if nvcc would lay them out in a row, with no loop between
    uint64_t rounds; // of the loops round an access: 16 bits each, with the innermost lowest
} Step;

typedef struct {
    Step *steps;
    size_t count, room;
} Trace;

// ---- trace.c ----

// Hears the events of the blocks that it has been told to follow.
extern Listener emu_tracer;

// A loop is cut once a thread has spent `budget` accesses and rounds in it. The rest of it is then
// skipped if launches are sampled, and otherwise runs unrecorded.
void emu_trace_new_launch(uint64_t budget);

void emu_trace_block(Block *block);
bool emu_is_traced(const Block *block);
const Trace *emu_trace_of(const Block *block, unsigned rank);
void emu_trace_forget(unsigned slot);

// ---- queue.c ----

void emu_queue_forget(void);
bool emu_has_queue(void);

// Each comes before its event.
void emu_queue_next_block(uint64_t rank);
void emu_queue_block_meets(Block *block);
void emu_queue_update(const Buffer *buffer, const char *address, size_t bytes); // by an atomic

// ---- lockstep.c ----

// Replays the lanes' traces in step, as a GPU runs a warp, and passes each request to compiler.c.
void emu_replay_warp(const Trace *const lanes[], unsigned count);

// ---- compiler.c ----

// Holds a request back until no later one can be merged with it, or until the flush.
void emu_compile_request(const Request *request);
void emu_compile_flush(void);

// ---- requests.c ----

// Adds a finished block to its kernel's profile. The result lasts until the next call.
const BlockRun *emu_count_block(const Block *block, double weight);

void emu_count_request(const Request *request);
