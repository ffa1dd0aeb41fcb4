// What inline PTX needs around its instructions: sites, address spaces and alignment. Also its
// relaxed loads and stores.
#include "parts.h"

uint32_t emu_caller(void)
{
    return emu_site(CALLER_OF_CALLER, NULL);
}

void emu_lacks_ampere(const char *instruction, uint32_t site)
{
    emu_fail(ALWAYS, cudaErrorIllegalInstruction, site,
             "Build with -arch=sm_80, or put it under #if __CUDA_ARCH__ >= 800.",
             "%s needs compute capability 8.0", instruction);
}

void emu_touch(const void *address, size_t bytes, AccessKind kind, Site site)
{
    const Thread *thread = emu_thread ? emu_thread : emu_called_on_host(site);
    if ((uintptr_t)address - (uintptr_t)thread->fiber->stack >= FIBER_STACK_BYTES)
        emu_access(address, bytes, kind, site);
}

void emu_check_alignment(const void *address, size_t alignment, const char *what, Site site)
{
    size_t past = (uintptr_t)address & (alignment - 1);
    Buffer *buffer = past ? emu_buffer_at(address) : NULL;
    if (buffer)
        emu_fail(CHECK_BOUNDS, cudaErrorMisalignedAddress, site,
                 emu_text("Make the rows' length, padding included, and every offset a multiple of "
                          "%zu bytes.",
                          alignment),
                 "for %s, %s is misaligned: %s is %zu bytes past a multiple of %zu",
                 emu_running_name(), what, emu_element_name(buffer, address, 1), past, alignment);
}

int emu_space_of(const void *pointer)
{
    const Buffer *buffer = emu_buffer_at(pointer);
    return !buffer                     ? -1
           : buffer->space >= SHARED   ? EMU_SHARED
           : buffer->space == CONSTANT ? EMU_CONSTANT
                                       : EMU_DEVICE;
}

static char *pointer_from(uint64_t high, uint64_t low)
{
    return (char *)(uintptr_t)(high << 32 | (uint32_t)low); // NOLINT(performance-no-int-to-ptr)
}

void *emu_shared_pointer(uint64_t address, uint32_t site)
{
    static uint64_t high; // nearly always the same as last time
    if (address >> 32)
        high = address >> 32;
    if (emu_space_of(pointer_from(high, address)) == EMU_SHARED)
        return pointer_from(high, address);
    for (high = emu_arena.start >> 32; high <= (emu_arena.start + emu_arena.bytes) >> 32; high++)
        if (emu_space_of(pointer_from(high, address)) == EMU_SHARED)
            return pointer_from(high, address);
    if (!emu_thread)
        emu_called_on_host(site);
    emu_fail(CHECK_POINTERS, cudaErrorIllegalAddress, site,
             "Give it __cvta_generic_to_shared of a place in a __shared__ array.",
             "%s needs an address in shared memory here, but gave one outside every shared array",
             emu_running_name());
}

uint64_t emu_load_relaxed(const void *from, size_t bytes, uint32_t site)
{
    emu_check_alignment(from, bytes, "the address of ld", site);
    emu_touch(from, bytes, VOLATILE_READ, site);
    uint64_t bits = 0;
    memcpy(&bits, from, bytes);
    return bits;
}

void emu_store_relaxed(uint64_t bits, void *to, size_t bytes, uint32_t site)
{
    emu_check_alignment(to, bytes, "the address of st", site);
    emu_touch(to, bytes, ATOMIC_EXCHANGE, site);
    memcpy(to, &bits, bytes);
}
