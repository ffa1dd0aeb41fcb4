// What the files of the runtime API share.
#pragma once

#include "emu/check/checks.h"

// Records the error for cudaGetLastError, and returns it.
cudaError_t emu_error(cudaError_t error);

// The same for a launch. `why` ends a sentence: "the launch was refused, because ...".
cudaError_t emu_refuse_launch(cudaError_t error, Site site, const char *why);

// The latest refused launch since the last call, as a sentence with its line; or NULL.
const char *emu_take_refusal(void);

// The stream's queue in check/queues.c.
unsigned emu_queue_of(cudaStream_t stream);

// What launches add to emu/emu.h's tally.
void emu_tally_request(dim3 grid);
void emu_tally_run(void); // of the launch that has just ended
