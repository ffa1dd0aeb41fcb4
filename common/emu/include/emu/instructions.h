// The instructions that the emulator does in C: 16-bit floats, tensor cores and asynchronous
// barriers. Both the C++ headers and rewritten inline PTX call them. A site is from emu_here().
#pragma once

#include "calls.h"

#ifdef __cplusplus
extern "C" {
#endif

// Like emu_here(), but for the place that called the function that calls this.
uint32_t emu_caller(void);

__attribute__((noreturn)) void emu_lacks_ampere(const char *instruction, uint32_t site);

// ---- Numbers ----

typedef enum { EMU_F16, EMU_BF16, EMU_TF32, EMU_F32 } EmuFormat;
typedef enum { EMU_TO_NEAREST, EMU_TO_ZERO, EMU_UPWARD, EMU_DOWNWARD } EmuRounding;

// The bits of the number in that format. A GPU has one NaN, with all bits set but the sign.
uint32_t emu_round(double value, EmuFormat format, EmuRounding rounding);
float emu_widen(uint16_t bits, EmuFormat format); // from an EMU_F16 or an EMU_BF16

// a·b + c, close enough that rounding it to 16 bits is rounding the exact result.
double emu_small_fma(float a, float b, float c);

uint32_t emu_round_to_tf32(uint32_t bits);

double emu_erfinv(double y);
double emu_erfcinv(double y);

// ---- Memory ----

// PTX's address in shared memory is the low 32 bits of the pointer.
void *emu_shared_pointer(uint64_t address, uint32_t site);

// An EmuSpace, or -1 for a thread's own memory.
int emu_space_of(const void *pointer);

uint64_t emu_load_relaxed(const void *from, size_t bytes, uint32_t site);
void emu_store_relaxed(uint64_t bits, void *to, size_t bytes, uint32_t site);

// ---- Tensor cores ----

typedef enum { EMU_MATRIX_A, EMU_MATRIX_B, EMU_ACCUMULATOR } EmuOperand;

// A matrix that a warp holds. A lane has a line of A or of the accumulator, or a column of B, and
// `length` is the number of elements along it.
typedef struct {
    uint8_t operand, format, lines, length;
} EmuFragment;

typedef struct {
    uint8_t m, n, k, input, c_format, d_format;
    uint8_t steps; // along k, each with a rounding of its own: wmma takes two for tf32
} EmuProduct;

// D = A·B + C, each of them the lane's part of a fragment.
void emu_mma(EmuProduct product, void *d, const void *a, const void *b, const void *c,
             uint32_t site);

void emu_load_fragment(EmuFragment fragment, void *part, const void *matrix, unsigned pitch,
                       bool column_major, uint32_t site);
void emu_store_fragment(EmuFragment fragment, const void *part, void *matrix, unsigned pitch,
                        bool column_major, uint32_t site);

// PTX's operands go by value, so that the checks need not look at them.
typedef struct {
    uint32_t r[4];
} EmuRegisters;

EmuRegisters emu_mma_registers(EmuProduct product, EmuRegisters a, EmuRegisters b, EmuRegisters c,
                               uint32_t site);
EmuRegisters emu_ldmatrix(unsigned matrices, bool transpose, uint64_t address, uint32_t site);

// ---- Asynchronous copies ----

// cp.async: `bytes` is 4, 8 or 16, and those after the first `from_bytes` are zeros.
void emu_cp_async(void *to, const void *from, size_t bytes, size_t from_bytes, uint32_t site);

// The share of one of a group's threads in a copy of any size, between any two kinds of memory.
void emu_memcpy_async(void *to, const void *from, size_t bytes, size_t alignment, unsigned rank,
                      unsigned threads, uint32_t site);

// ---- cuda::barrier. Its phases are numbered from 0. ----

void emu_barrier_init(void *barrier, unsigned expected, uint32_t site);

// Returns the phase that it arrived in. With `drop`, later phases expect one arrival less.
uint64_t emu_barrier_arrive(void *barrier, unsigned count, bool drop, uint32_t site);

// The thread's uncommitted copies will be done when this phase is.
void emu_barrier_bind_copies(void *barrier, uint32_t site);

uint64_t emu_barrier_phase(const void *barrier, uint32_t site);
void emu_barrier_wait(const void *barrier, uint64_t phase, uint32_t site); // until it is over

#ifdef __cplusplus
}

namespace emu {

// A file that was built with no capability named may use every instruction.
static EMU_INLINE void need_ampere([[maybe_unused]] const char *instruction,
                                   [[maybe_unused]] uint32_t site)
{
#if defined(EMU_ARCH) && EMU_ARCH < 80
    emu_lacks_ampere(instruction, site);
#endif
}

// A GPU truncates to the nearest integer that the type has. NaN gives 0; or, from a double or to 64
// bits, the top bit alone.
template <class To, class From>
To to_integer(From x)
{
    const To top = (To)(1ull << (8 * sizeof(To) - 1)), least = top < 0 ? top : 0, most = (To)~least;
    if (x != x)
        return sizeof(From) == 8 || sizeof(To) == 8 ? top : 0;
    return x <= (From)least ? least : x >= (From)most ? most : (To)x;
}

} // namespace emu

EMU_INLINE size_t __cvta_generic_to_shared(const volatile void *pointer)
{
    return (uint32_t)(uintptr_t)pointer;
}

EMU_INLINE void *__cvta_shared_to_generic(size_t address)
{
    return emu_shared_pointer(address, emu_here());
}

#define __cvta_generic_to_global(pointer) ((size_t)(pointer))
#define __cvta_global_to_generic(address) ((void *)(address))
#define __isShared(pointer) (emu_space_of(pointer) == EMU_SHARED)
#define __isGlobal(pointer) (emu_space_of(pointer) == EMU_DEVICE)
#define __isConstant(pointer) (emu_space_of(pointer) == EMU_CONSTANT)
#define __isLocal(pointer) (emu_space_of(pointer) < 0)
#endif
