// The functions that -fsanitize=thread,alignment makes a .cu file call before it touches memory.
#include "events.h"
#include <string.h>

extern uint3 threadIdx, blockIdx;
extern dim3 blockDim, gridDim;

static inline bool lies_in(const void *address, const void *start, size_t bytes)
{
    return (uintptr_t)address - (uintptr_t)start < bytes;
}

// The running thread's own variables, which are most of what code at -O0 touches.
static inline bool is_own(const void *address)
{
    return lies_in(address, emu_thread->fiber->stack, FIBER_STACK_BYTES) ||
           range_holds(emu_grid.thread_locals, address);
}

// Whether an address outside the arena is one that a kernel may read.
static bool is_readable(const void *address)
{
    return lies_in(address, &threadIdx, sizeof threadIdx) ||
           lies_in(address, &blockIdx, sizeof blockIdx) ||
           lies_in(address, &blockDim, sizeof blockDim) ||
           lies_in(address, &gridDim, sizeof gridDim) || address == &emu_warp_size ||
           emu_is_constant(address);
}

__attribute__((noinline)) static void touch_slowly(const void *address, size_t bytes,
                                                   AccessKind kind, const void *code,
                                                   const void *caller)
{
    if (emu_in_arena(address) || !is_read(kind) || !is_readable(address))
        emu_access(address, bytes, kind, emu_site(code, caller));
}

// What emu_access would do for a kernel's plain access inside an array. Every call here is the last
// thing done, so that no registers need be saved.
__attribute__((always_inline)) static inline void touch_arena(const char *address, size_t bytes,
                                                              AccessKind kind, const void *code,
                                                              const void *caller)
{
    Buffer *buffer = emu_buffer_at(address);
    Site site = emu_site_at_a_glance(code, caller);
    if ((kind != READ && kind != WRITE) || !emu_thread || !buffer || !site ||
        !emu_holds(buffer, address, bytes) || !emu_has_entered(buffer)) {
        touch_slowly(address, bytes, kind, code, caller);
        return;
    }
    emu_grid.steps++;
    emu_note_access(buffer, kind, site);
    emu_tell_access(buffer, address, bytes, kind, site);
}

// A macro, since the site must be taken in the function that the kernel called.
#define TOUCH(address, bytes, kind)                                                                \
    do {                                                                                           \
        if (emu_in_arena(address))                                                                 \
            touch_arena(address, bytes, kind, __builtin_return_address(0), CALLER_OF_CALLER);      \
        else if (emu_thread && is_own(address))                                                    \
            emu_grid.own_steps++;                                                                  \
        else if (emu_thread)                                                                       \
            touch_slowly(address, bytes, kind, __builtin_return_address(0), CALLER_OF_CALLER);     \
    } while (0)

#define HOOK(name, bytes, kind)                                                                    \
    void __tsan_##name##bytes(const void *address)                                                 \
    {                                                                                              \
        TOUCH(address, bytes, kind);                                                               \
    }

#define HOOKS(bytes)                                                                               \
    HOOK(read, bytes, READ)                                                                        \
    HOOK(write, bytes, WRITE)                                                                      \
    HOOK(volatile_read, bytes, VOLATILE_READ)                                                      \
    HOOK(volatile_write, bytes, VOLATILE_WRITE)                                                    \
    HOOK(unaligned_read, bytes, READ)                                                              \
    HOOK(unaligned_write, bytes, WRITE)                                                            \
    HOOK(unaligned_volatile_read, bytes, VOLATILE_READ)                                            \
    HOOK(unaligned_volatile_write, bytes, VOLATILE_WRITE)

HOOKS(1)
HOOKS(2)
HOOKS(4)
HOOKS(8)
HOOKS(16)

void __tsan_read_range(const void *address, size_t bytes)
{
    TOUCH(address, bytes, READ);
}

void __tsan_write_range(const void *address, size_t bytes)
{
    TOUCH(address, bytes, WRITE);
}

// ---- Copies ----

void *emu_memcpy(void *to, const void *from, size_t bytes)
{
    if (bytes) {
        TOUCH(from, bytes, READ);
        TOUCH(to, bytes, WRITE);
    }
    return memmove(to, from, bytes);
}

void *emu_memset(void *to, int value, size_t bytes)
{
    if (bytes)
        TOUCH(to, bytes, WRITE);
    return memset(to, value, bytes);
}

static void check_vector(const void *address, size_t bytes, Site site)
{
    if (emu_thread && emu_in_arena(address) && emu_copies_vector(site, bytes))
        EMIT(misaligned, address, bytes, site);
}

// clang copies a struct this way, and does not check its alignment.
void *__tsan_memcpy(void *to, const void *from, size_t bytes)
{
    if ((bytes == 8 || bytes == 16) && (uintptr_t)from % bytes)
        check_vector(from, bytes, DEVICE_SITE);
    if ((bytes == 8 || bytes == 16) && (uintptr_t)to % bytes)
        check_vector(to, bytes, DEVICE_SITE);
    TOUCH(from, bytes, READ);
    TOUCH(to, bytes, WRITE);
    return memmove(to, from, bytes);
}

__attribute__((alias("emu_memcpy"))) void *__tsan_memmove(void *, const void *, size_t);
__attribute__((alias("emu_memset"))) void *__tsan_memset(void *, int, size_t);

typedef struct {
    const char *file;
    uint32_t line, column;
    const void *type;
    unsigned char alignment_bits;
} TypeMismatch;

void __ubsan_handle_type_mismatch_v1(const TypeMismatch *mismatch, const void *address)
{
    EMIT(misaligned, address, (size_t)1 << mismatch->alignment_bits, DEVICE_SITE);
}

// clang checks the promises of aligned_alloc and __builtin_assume_aligned too.
void __ubsan_handle_alignment_assumption(const void *place, const void *address, size_t alignment)
{
    (void)place;
    EMIT(misaligned, address, alignment, DEVICE_SITE);
}

void __ubsan_handle_builtin_unreachable(void)
{
    __builtin_trap();
}

// ---- Atomics ----

void emu_atomic(EmuAtomic kind, const void *address, size_t bytes, bool block_only)
{
    Site site = emu_site(CALLER_OF_CALLER, __builtin_return_address(0));
    AccessKind access = block_only ? BLOCK_ATOMIC : (AccessKind)(ATOMIC_UPDATE + (int)kind);
    if (!emu_thread)
        emu_called_on_host(site);
    if ((uintptr_t)address % bytes)
        EMIT(misaligned, address, bytes, site);
    emu_access(address, bytes, access, site);
}

// ---- What the host side of a .cu file may call, with nothing to check ----

void __tsan_init(void)
{
}

__attribute__((alias("__tsan_init"))) void __tsan_func_entry(void);
__attribute__((alias("__tsan_init"))) void __tsan_func_exit(void);
__attribute__((alias("__tsan_init"))) void __tsan_vptr_update(void);
__attribute__((alias("__tsan_init"))) void __tsan_vptr_read(void);
__attribute__((alias("__tsan_init"))) void __tsan_atomic_thread_fence(void);
__attribute__((alias("__tsan_init"))) void __tsan_atomic_signal_fence(void);

static void note_host_atomic(const void *address)
{
    Buffer *buffer = emu_buffer_at(address);
    if (buffer)
        buffer->host_atomics = true;
}

// C++'s own atomics, as in the guard of a static variable or the count of a shared_ptr.
// clang-format off
#define HOST_ATOMICS(bits)                                                                         \
    uint##bits##_t __tsan_atomic##bits##_load(const uint##bits##_t *address)                       \
    {                                                                                              \
        return __atomic_load_n(address, __ATOMIC_SEQ_CST);                                         \
    }                                                                                              \
    void __tsan_atomic##bits##_store(uint##bits##_t *address, uint##bits##_t value)                \
    {                                                                                              \
        __atomic_store_n(address, value, __ATOMIC_SEQ_CST);                                        \
    }                                                                                              \
    uint##bits##_t __tsan_atomic##bits##_compare_exchange_val(                                     \
        uint##bits##_t *address, uint##bits##_t expected, uint##bits##_t value)                    \
    {                                                                                              \
        return __sync_val_compare_and_swap(address, expected, value);                              \
    }                                                                                              \
    HOST_UPDATE(bits, exchange, exchange_n)                                                        \
    HOST_UPDATE(bits, fetch_add, fetch_add)                                                        \
    HOST_UPDATE(bits, fetch_sub, fetch_sub)                                                        \
    HOST_UPDATE(bits, fetch_and, fetch_and)                                                        \
    HOST_UPDATE(bits, fetch_or, fetch_or)                                                          \
    HOST_UPDATE(bits, fetch_xor, fetch_xor)                                                        \
    HOST_COMPARE(bits, strong)                                                                     \
    HOST_COMPARE(bits, weak)
// clang-format on

#define HOST_UPDATE(bits, name, builtin)                                                           \
    uint##bits##_t __tsan_atomic##bits##_##name(uint##bits##_t *address, uint##bits##_t value)     \
    {                                                                                              \
        note_host_atomic(address);                                                                 \
        return __atomic_##builtin(address, value, __ATOMIC_SEQ_CST);                               \
    }

#define HOST_COMPARE(bits, strength)                                                               \
    int __tsan_atomic##bits##_compare_exchange_##strength(                                         \
        uint##bits##_t *address, uint##bits##_t *expected, uint##bits##_t value)                   \
    {                                                                                              \
        note_host_atomic(address);                                                                 \
        return __atomic_compare_exchange_n(address, expected, value, false, __ATOMIC_SEQ_CST,      \
                                           __ATOMIC_SEQ_CST);                                      \
    }

HOST_ATOMICS(8)
HOST_ATOMICS(16)
HOST_ATOMICS(32)
HOST_ATOMICS(64)
