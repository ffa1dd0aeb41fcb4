// The checks. listener.c has most of them hear run/events.h, and the runtime calls the others.
#pragma once

#include "order.h"

// ---- access.c: every load, store and atomic ----

void emu_check_access(Buffer *buffer, const char *address, size_t bytes, AccessKind kind,
                      Site site);
void emu_check_stray(Buffer *buffer, const char *address, size_t bytes, AccessKind kind, Site site);
void emu_check_host_access(Buffer *buffer, const char *address, size_t bytes, AccessKind kind,
                           Site site);
void emu_misaligned(const void *address, size_t alignment, Site site);

// So that a null pointer can be traced to the allocation that gave it.
void emu_note_allocation(const void *pointer, size_t bytes, Site site);

// ---- contents.c: which bytes of a buffer have been written ----

// Fills the buffer with that word, and marks it as never written.
void emu_mark_unwritten(Buffer *buffer, uint32_t filling);
void emu_mark_written(Buffer *buffer, size_t offset, size_t bytes);
bool emu_is_unwritten(const Buffer *buffer, size_t offset, size_t bytes); // all of them

// After a copy: the bytes at `to` are written if those at `from` were. Either may be the host's.
void emu_copy_written(const void *to, const void *from, size_t bytes);

// ---- cells.c: the record of who last touched each part of a buffer ----

enum { WIDEST_CELL = 16 };

// The last store to some bytes, and two of the reads and atomics since: the latest, and the one
// that a later access is least likely to be ordered after.
typedef struct Cell {
    Record store, latest, farthest;
} Cell;

void emu_narrow_cells(const Buffer *buffer, unsigned bits);

// The cells for those bytes, up to `*end`. A buffer's cells are as wide as its narrowest access,
// which keeps their number down.
static inline Cell *cells_for(const Buffer *buffer, const char *address, size_t bytes, Cell **end)
{
    const Shadow *shadow = buffer->shadow;
    size_t offset = (size_t)(address - buffer->base);
    unsigned bits = (unsigned)__builtin_ctzll(offset | bytes | WIDEST_CELL);
    if (!shadow->cells || bits < shadow->cell_bits)
        emu_narrow_cells(buffer, bits);
    *end = shadow->cells + ((offset + bytes) >> shadow->cell_bits);
    return shadow->cells + (offset >> shadow->cell_bits);
}

// Reports an access, by a kernel, a copy or the host, that races with work in another stream.
// `action` is such as "the host read", or NULL for the running thread's.
void emu_check_overlap(Buffer *buffer, const char *address, size_t bytes, AccessKind kind,
                       const char *action, Site site);

// Checks one side of a copy, and records it if the host does not wait for it.
void emu_check_copy(const void *address, size_t bytes, AccessKind kind, bool waits, Site site);

// ---- race.c: two threads touch the same bytes, one of them writes, and nothing orders them ----

// Checks the running thread's access against earlier ones, and records it.
void emu_check_races(Buffer *buffer, const char *address, size_t bytes, AccessKind kind, Site site);

// From now on an asynchronous copy counts as a store by the thread that waited for it.
void emu_race_land_copy(Buffer *buffer, const char *address, size_t bytes, Site site);

// Threads of one block may all store the same value from the same line. The checks run before a
// store, so its value is compared later, before any other thread runs.
void emu_settle_store(void);

void emu_race_end_thread(Thread *thread);
void emu_race_end_launch(void);

// ---- meetings.c: barriers and masks ----

// As each thread comes to a barrier, and when all have.
void emu_check_arrival(const Thread *thread);
void emu_check_barrier(const Block *block);

// When these lanes have met in a warp call.
void emu_check_mask(const Thread *lanes, Lanes group);
void emu_report_own_lane(const Thread *thread, Site site);
void emu_check_whole_warp(const Thread *thread, Check check);

// ---- watchdog.c: kernels that crash, never end, or try to end the program ----

// Around each launch. EMU_TIME_LIMIT gives the seconds of processor time that one may take.
void emu_watchdog_start(void);
void emu_watchdog_stop(void);

// A crash in a kernel is then a finding, and one after a finding ends the program with status 1.
void emu_watch_crashes(void);
