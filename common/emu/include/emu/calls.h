// What the C++ shim and the rewritten source call in the emulator's C runtime.
#pragma once

#include "../cuda_runtime_api.h"
#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// The emulator's number for the place in the program that calls this.
uint32_t emu_here(void);

// Each .cu file says what it was built for, such as 750, and whether with --fast. The card then has
// the highest such capability.
void emu_note_build(int arch, bool fast);
int emu_capability(void);

#ifdef __CUDACC__
__attribute__((constructor(103))) static void emu_note_this_build(void)
{
#ifdef EMU_FAST
    emu_note_build(__CUDA_ARCH__, true);
#else
    emu_note_build(__CUDA_ARCH__, false);
#endif
}
#endif

// ---- Launches ----

typedef struct {
    dim3 grid, block;
    size_t shared_bytes;
    cudaStream_t stream;
    uint32_t site;
} EmuConfig;

// Has every thread of the grid run call(closure).
cudaError_t emu_launch(const EmuConfig *config, void (*call)(void *), void *closure);

// Reports a pointer that the host should not have.
void emu_check_pointer(const volatile void *pointer, uint32_t site);

// Says how to call a kernel with an array of pointers to its arguments.
typedef void EmuUnpacker(const void *kernel, void **arguments);
void emu_register_kernel(const void *kernel, EmuUnpacker *unpacker);

// The first statement of every kernel. `most_threads` is from __launch_bounds__, or 0.
void emu_enter_kernel(const char *name, unsigned most_threads);

// Comes before each `return;` in device code. `outermost` if no braces but the function's hold it.
void emu_return(bool outermost);

// ---- Variables ----

typedef enum { EMU_DEVICE, EMU_MANAGED, EMU_CONSTANT, EMU_SHARED, EMU_DYNAMIC_SHARED } EmuSpace;

// Where a variable lives in the emulator's memory. `original` holds its first value, and
// `extents` its dimensions and then a 0.
void *emu_variable(EmuSpace space, const char *name, const void *original, size_t bytes,
                   size_t element_size, const size_t *extents);
void *emu_find_variable(const void *original); // NULL before emu_variable has been called for it

// ---- Threads meeting ----

void emu_sync_block(bool vote);
unsigned emu_block_votes(void); // how many threads passed true to the last one
void emu_sync_grid(void);
bool emu_is_cooperative(void);

typedef enum {
    EMU_SYNC_WARP,
    EMU_SHUFFLE,
    EMU_BALLOT,
    EMU_MATCH,
    EMU_ACTIVE_MASK,
    EMU_COLLECTIVE
} EmuWarpCall;

// Waits for the lanes in the mask. A shuffle returns the value of lane `source`, a ballot the lanes
// whose value is not 0, a match the lanes whose value is the caller's.
uint64_t emu_warp_call(EmuWarpCall call, uint64_t mask, uint64_t value, unsigned source);
unsigned emu_lane(void);

// An instruction that takes all 32 lanes, such as mma. When they have come, one of them calls
// `apply` with every lane's operands.
void emu_warp_collective(const char *name, void (*apply)(void *const operands[]), void *operands,
                         uint32_t site);

// Waits for a tile that is wider than a warp, and returns the value of its thread `source`.
uint64_t emu_tile_call(unsigned size, uint64_t value, unsigned source);

// ---- Asynchronous copies ----

// The last `zeros` of the bytes are not read, but set to 0.
void emu_async_copy(void *to, const void *from, size_t bytes, size_t zeros, uint32_t site);

// Makes a group of the thread's copies since its last commit; waits for all but its latest groups.
void emu_async_commit(void);
void emu_async_wait(unsigned groups_left);

// ---- Atomics and fences ----

typedef enum {
    EMU_UPDATE,   // add, and, or and the like
    EMU_EXCHANGE, // does not depend on what was there
    EMU_COMPARE,  // compare and swap
    EMU_EXTREME,  // min and max
} EmuAtomic;

// Announces an atomic operation. No other thread runs until the caller has done it.
void emu_atomic(EmuAtomic kind, const void *address, size_t bytes, bool block_only);
void emu_fence(bool block_only);

// Lets other threads run.
void emu_pause(void);

uint64_t emu_clock(void);
__attribute__((noreturn)) void emu_trap(void);

#ifdef __cplusplus
}
#endif
