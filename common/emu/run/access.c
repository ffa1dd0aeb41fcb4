#include "events.h"
#include <unistd.h>

bool emu_volatile_lockstep;

Thread *emu_called_on_host(Site site)
{
    EMIT(fault, CALLED_ON_HOST, NULL, site);
    _exit(1);
}

// Other threads may run here, so it comes before the access is reported.
static void take_turns(const void *address, size_t bytes, AccessKind kind)
{
    if (emu_volatile_lockstep && !is_atomic(kind))
        emu_pause();
    if (kind != VOLATILE_WRITE)
        emu_poll(address, bytes);
}

void emu_access(const void *pointer, size_t bytes, AccessKind kind, Site site)
{
    const char *address = pointer;
    Buffer *buffer = emu_buffer_at(address);
    if (!emu_thread) {
        HOLD_RUNTIME;
        if (buffer)
            EMIT(host_access, buffer, address, bytes, kind, site);
        return;
    }
    if (!buffer) {
        if (emu_thread->entered && !emu_is_registered(address))
            EMIT(stray_access, NULL, address, bytes, kind, site);
        return;
    }
    emu_note_access(buffer, kind, site);
    if (kind == READ || kind == WRITE || kind == ASYNC_WRITE)
        emu_grid.steps++;
    else
        take_turns(address, bytes, kind);
    emu_enter(buffer);

    if (!emu_holds(buffer, address, bytes))
        EMIT(stray_access, buffer, address, bytes, kind, site);
    EMIT(access, buffer, address, bytes, kind, site);
}
