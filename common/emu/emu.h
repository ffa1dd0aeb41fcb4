// What the emulator offers beyond CUDA's own calls, to a program that tests kernels.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// ---- Findings ----

// From now on a finding does not make later calls fail, since the caller will ask for it.
void emu_catch_findings(void);

// Has there been a finding since the last call? No launch runs between a finding and that call.
bool emu_take_finding(void);

// ---- Warnings ----

typedef enum {
    EMU_UNWRITTEN,   // a read of memory that nothing wrote
    EMU_ABSENT_LANE, // a shuffle from a lane that has exited, or is outside the mask
    EMU_ARITHMETIC,  // a shift or a conversion whose result may not be a GPU's
} EmuWarningKind;

typedef struct {
    EmuWarningKind kind;
    char place[100], text[280]; // "student.cu:14", and what happened there, with no full stop
    const char *advice;
} EmuWarning;

// Held warnings are not printed.
void emu_hold_warnings(bool hold);

// The next held warning. After the last it gives NULL, and each line may then be warned of anew.
const EmuWarning *emu_take_warning(void);

// Each 32-bit word of what is undefined: shared memory, absent lanes, and allocations made from now
// on. A result that changes with the filling depends on junk.
#define EMU_FILL_NAN 0x7ff57fa5u  // in every floating-point type; the default
#define EMU_FILL_HIGH 0x5a5a5a5au // large and finite, in those and as an integer
#define EMU_FILL_LOW 0xdadadadau  // likewise, but negative
void emu_set_filling(uint32_t word);

// ---- What has run ----

// How much, for a caller that must fit its tests to a budget.
typedef struct {
    uint64_t launches;     // asked for, refused ones too
    uint64_t threads;      // started
    uint64_t steps;        // threads, waits and checked accesses: the same on every run
    uint64_t address_hash; // see emu_hash_addresses
    unsigned tallest_grid; // the largest gridDim.y or gridDim.z
    bool touched_memory;   // some thread did, in global memory
    bool skipped_blocks;   // a listener moved emu_grid.next_block on
    const char *refusal;   // where and why the latest refused launch was; NULL if none
} EmuTally;

// Since the last call.
EmuTally emu_take_tally(void);

// Has the tally sum a hash of each access: its launch, thread, kind and offset in its array. So two
// runs agree whatever their allocations' addresses, and whatever the order of their threads.
void emu_hash_addresses(bool hash);

// A way in which a kernel was launched.
typedef struct {
    const void *kernel;
    uint32_t site;         // of the launch; of the kernel, if it was launched by a function
    unsigned threads;      // in a block
    size_t dynamic_shared; // bytes
    bool opted_in;         // to more than 48 KB of them
} EmuLaunch;

// Each different one since the program began.
const EmuLaunch *emu_launches(size_t *count);

// A function's mangled name, or ""; and a site as "student.cu:14". Copy either to keep it.
const char *emu_symbol_at(const void *function);
const char *emu_site_text(uint32_t site);
