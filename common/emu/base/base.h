// What every part of the emulator stands on.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/param.h> // MIN and MAX

// ---- memory.c: the emulator's own, which ends the program if the machine has no more ----

__attribute__((noreturn)) void emu_out_of_memory(void);
__attribute__((returns_nonnull)) void *emu_zeroed(size_t count, size_t size);
__attribute__((returns_nonnull)) void *emu_resized(void *memory, size_t count, size_t size);

// Grows an array that has room for `room` items, if need be, so that items[count] exists.
#define MAKE_ROOM(items, count, room)                                                              \
    ((count) < (room) ? (items)                                                                    \
                      : ((items) = emu_resized(items, (room) = 2 * (room) + 4, sizeof *(items))))

// ---- text.c ----

// A formatted string, which lasts until many more have been made.
__attribute__((format(printf, 1, 2))) const char *emu_text(const char *format, ...);

// ---- lock.c ----

// Several of the host's threads may call the runtime, and take turns. A launch holds the lock until
// its kernel ends.
int emu_lock(void);
void emu_unlock(const int *held);

// Holds the lock to the end of the block. A thread may take it again.
#define HOLD_RUNTIME __attribute__((cleanup(emu_unlock), unused)) const int held_ = emu_lock()

// ---- program.c: where the running program's own code and data lie ----

typedef struct {
    uintptr_t start, bytes;
} Range;

static inline bool range_holds(Range range, const void *address)
{
    return (uintptr_t)address - range.start < range.bytes;
}

// The call before a return address, as the executable's file numbers it. 0 if it lies elsewhere.
size_t emu_call_offset(const void *return_address);

// The memory outside the device's that a kernel has reason to touch: the thread-local references
// that the rewriter declares, and, once those are known, constants and string literals.
Range emu_thread_locals(void);
bool emu_is_constant(const void *address);
