// What the instructions share.
#pragma once

#include "emu/check/checks.h"
#include <emu/instructions.h>
#include <string.h>

// ---- memory.c ----

// Reports the access, unless it is to the thread's own stack.
void emu_touch(const void *address, size_t bytes, AccessKind kind, Site site);

// `what` is as in "the source of cp.async".
void emu_check_alignment(const void *address, size_t alignment, const char *what, Site site);

// ---- numbers.c: the layout of the floating-point formats that tensor cores take ----

static inline int fraction_bits(EmuFormat format)
{
    return format == EMU_BF16 ? 7 : format == EMU_F32 ? 23 : 10;
}

// That of the least normal number, which the subnormal ones share.
static inline int least_exponent(EmuFormat format)
{
    return format == EMU_F16 ? -14 : -126;
}

static inline unsigned bytes_of(EmuFormat format)
{
    return format == EMU_F16 || format == EMU_BF16 ? 2 : 4;
}

static inline uint32_t bits_of(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline float float_of(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline double power_of_two(int exponent)
{
    uint64_t bits = (uint64_t)(exponent + 1023) << 52;
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline float widen(uint16_t bits, EmuFormat format)
{
    if (format == EMU_BF16)
        return float_of((uint32_t)bits << 16);
    uint32_t sign = (uint32_t)(bits & 0x8000) << 16, size = bits & 0x7fff;
    if (size < 0x400)
        return float_of(sign | bits_of((float)size * 0x1p-24f));
    return float_of(sign | ((size << 13) + ((size < 0x7c00 ? 127u - 15 : 255u - 31) << 23)));
}

// ---- Which elements of a fragment each lane holds, as PTX lays them out for mma.sync ----

enum { LANES = 32 }; // of NVIDIA's warp: a wider one works in halves

typedef struct {
    unsigned line, along;
} Place;

// Elements that lie side by side in a line, and in a lane.
static inline unsigned run_of(EmuFragment fragment)
{
    return fragment.format == EMU_TF32 ? 1 : 2;
}

static inline unsigned runs_in_lane(EmuFragment fragment)
{
    return (unsigned)fragment.lines * fragment.length / LANES / run_of(fragment);
}

// A fragment is cut into tiles of 8 lines by 4 runs. A lane holds one run of each, at the same
// place in all. This is where the tile starts.
static inline Place tile_corner(EmuFragment fragment, unsigned tile)
{
    unsigned width = 4 * run_of(fragment), lines = fragment.lines, length = fragment.length;
    return fragment.operand == EMU_MATRIX_B
               ? (Place){tile * width / length * 8, tile * width % length}
               : (Place){tile * 8 % lines, tile * 8 / lines * width};
}

static inline Place place_of_run(EmuFragment fragment, Place corner, unsigned lane)
{
    return (Place){corner.line + lane / 4, corner.along + lane % 4 * run_of(fragment)};
}
