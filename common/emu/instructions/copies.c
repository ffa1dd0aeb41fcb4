// What may be asked of an asynchronous copy. run/async.c does the copying.
#include "parts.h"

void emu_cp_async(void *to, const void *from, size_t bytes, size_t from_bytes, uint32_t site)
{
    if (!emu_thread)
        emu_called_on_host(site);
    if ((bytes != 4 && bytes != 8 && bytes != 16) || from_bytes > bytes)
        emu_fail(CHECK_BOUNDS, cudaErrorIllegalInstruction, site,
                 "It writes 4, 8 or 16 bytes, and reads that many at most.",
                 "%s asks an asynchronous copy to read %td bytes and write %zu", emu_running_name(),
                 (ptrdiff_t)from_bytes, bytes);
    if (emu_space_of(to) != EMU_SHARED || emu_space_of(from) == EMU_SHARED)
        emu_fail(CHECK_POINTERS, cudaErrorIllegalAddress, site, "The destination comes first.",
                 "%s asks for an asynchronous copy that is not from global to shared memory",
                 emu_running_name());
    emu_check_alignment(to, bytes, "the asynchronous copy's destination", site);
    if (from_bytes)
        emu_check_alignment(from, bytes, "the asynchronous copy's source", site);
    emu_async_copy(to, from, bytes, bytes - from_bytes, site);
}

void emu_memcpy_async(void *to, const void *from, size_t bytes, size_t alignment, unsigned rank,
                      unsigned threads, uint32_t site)
{
    emu_check_alignment(to, alignment, "memcpy_async's destination", site);
    emu_check_alignment(from, alignment, "memcpy_async's source", site);
    size_t all = (uintptr_t)to | (uintptr_t)from | bytes | 16, piece = all & -all;
    for (size_t i = rank * piece; i < bytes; i += threads * piece) {
        char *target = (char *)to + i;
        const char *source = (const char *)from + i;
        if (emu_space_of(to) == EMU_SHARED && emu_space_of(from) == EMU_DEVICE) {
            emu_async_copy(target, source, piece, 0, site);
            continue;
        }
        emu_touch(source, piece, READ, site);
        emu_touch(target, piece, WRITE, site);
        memmove(target, source, piece);
    }
}
