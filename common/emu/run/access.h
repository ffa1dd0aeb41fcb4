// Loads, stores and atomics.
#pragma once

#include "emu/base/site.h"

typedef enum {
    READ,
    VOLATILE_READ,
    WRITE,
    VOLATILE_WRITE,
    ASYNC_WRITE,   // by a copy that its thread has yet to wait for
    ATOMIC_UPDATE, // these four are in EmuAtomic's order
    ATOMIC_EXCHANGE,
    ATOMIC_COMPARE,
    ATOMIC_EXTREME,
    BLOCK_ATOMIC, // atomic only among the threads of one block
} AccessKind;

static inline bool is_read(AccessKind kind)
{
    return kind <= VOLATILE_READ;
}

static inline bool is_atomic(AccessKind kind)
{
    return kind >= ATOMIC_UPDATE;
}

static inline bool is_store(AccessKind kind)
{
    return !is_read(kind) && !is_atomic(kind);
}

static inline const char *verb_for(AccessKind kind)
{
    return is_read(kind) ? "read" : is_atomic(kind) ? "atomically updated" : "wrote";
}

// Reports an access that is about to happen: a kernel's, to anything but its own stack and the
// program's constants, or the host's, to the arena.
void emu_access(const void *address, size_t bytes, AccessKind kind, Site site);

// Whether a warp's lanes take turns at each volatile access, and so keep in step as old code
// expects.
extern bool emu_volatile_lockstep;
