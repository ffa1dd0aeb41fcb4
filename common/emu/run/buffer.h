// Device memory. Every allocation and every device variable is a buffer, and all lie far apart in
// one reserved range of addresses, so that an address alone tells which buffer was meant.
#pragma once

#include "emu/base/site.h"

enum { GRANULE_BITS = 18, SLACK_BYTES = 64 * 1024 };

typedef enum {
    GLOBAL,
    MANAGED,
    PINNED,
    VARIABLE, // these five are in EmuSpace's order
    MANAGED_VARIABLE,
    CONSTANT,
    SHARED,
    DYNAMIC_SHARED,
} Space;

// What is known about a buffer's contents. Shared memory has one for each resident block.
typedef struct {
    uint64_t owner; // the block's serial number
    char *saved;    // the block's bytes, while another's are in their place

    // For the checks, and freed with the buffer.
    uint8_t *written;   // a bit for each byte; NULL if all are
    uint32_t filling;   // of those that are not
    struct Cell *cells; // who touched what
    unsigned cell_bits; // a cell stands for 2^cell_bits bytes
} Shadow;

typedef struct Buffer {
    Space space;
    char *base; // with SLACK_BYTES of harmless memory before it and after its end
    size_t bytes;
    char *start; // the part that kernels may touch
    size_t size;
    bool read_only, freed;
    bool lazy;          // see EmuDevice
    char skipped_fill;  // the byte of the last fill that a listener left undone
    bool host_atomics;  // the host has updated it atomically, so it means to share it with kernels
    bool address_given; // of a variable, by cudaGetSymbolAddress
    Shadow *shadow, *shadows;
    uint64_t last_launch;

    char name[48];
    size_t element_size, row_length; // 0 where unknown, or not a matrix
    Site made_at, freed_at;
    size_t granules; // that still lead to it

    const void *original;  // of a variable: the program's own, for which this stands
    const size_t *extents; // likewise; see emu_variable
    struct Buffer *next_variable;
} Buffer;

extern Buffer *emu_variables; // shared arrays too, and none is ever freed

typedef struct {
    uintptr_t start, bytes;
    Buffer **owners; // of each granule
} Arena;

extern Arena emu_arena;

static inline bool emu_in_arena(const void *address)
{
    return (uintptr_t)address - emu_arena.start < emu_arena.bytes;
}

// The buffer that holds the address or lies near it, even a freed one; or NULL.
static inline Buffer *emu_buffer_at(const void *address)
{
    uintptr_t offset = (uintptr_t)address - emu_arena.start;
    return offset < emu_arena.bytes ? emu_arena.owners[offset >> GRANULE_BITS] : NULL;
}

// Whether those bytes are all in the part that kernels may touch.
static inline bool emu_holds(const Buffer *buffer, const char *address, size_t bytes)
{
    size_t offset = (size_t)(address - buffer->start);
    return offset < buffer->size && bytes <= buffer->size - offset;
}

static inline bool emu_host_may_touch(const Buffer *buffer)
{
    return buffer->space == MANAGED || buffer->space == PINNED || buffer->space == MANAGED_VARIABLE;
}

// NULL if there is no room.
Buffer *emu_buffer_new(Space space, size_t bytes);

// On a GPU a small allocation shares its page with others, and can still be used by mistake. So can
// this one, if `lingers`.
void emu_buffer_free(Buffer *buffer, bool lingers);

// Host memory that cudaHostRegister has made visible to kernels.
typedef struct Registration {
    const char *start;
    size_t bytes;
    struct Registration *next;
} Registration;

// The link to the first registration that overlaps the range; it holds NULL if none does.
Registration **emu_find_registration(const void *start, size_t bytes);

static inline bool emu_is_registered(const void *address)
{
    return *emu_find_registration(address, 1);
}
