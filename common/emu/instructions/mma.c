// The tensor cores' product, with an H100's arithmetic.
//
// One step adds up to 16 exact products and the sum so far. It lines them up by the greatest
// exponent, cuts each off 25 bits below that, and adds them exactly. A float result is truncated,
// and a half is rounded to nearest.
#include "parts.h"
#include <math.h>

enum { MOST_LINES = 32, MOST_TERMS = 16, KEPT_BITS = 25, NO_EXPONENT = -4096, NOT_FINITE = 8192 };

// Zeros have NO_EXPONENT, so that they count for nothing when the terms are lined up.
typedef struct {
    double value[MOST_TERMS];
    int16_t exponent[MOST_TERMS];
} Line;

typedef struct {
    EmuProduct product;
    void *d;
    const void *parts[3]; // by EmuOperand
} Operands;

static float element(const void *part, unsigned i, EmuFormat format)
{
    if (bytes_of(format) == 2)
        return widen(((const uint16_t *)part)[i], format);
    return float_of(((const uint32_t *)part)[i] & (format == EMU_TF32 ? ~0x1fffu : ~0u));
}

static int16_t exponent_of(float value, EmuFormat format)
{
    int exponent = (int)(bits_of(value) >> 23 & 0xff) - 127, least = least_exponent(format);
    return (int16_t)(!(bits_of(value) << 1) ? NO_EXPONENT
                     : exponent > 127       ? NOT_FINITE
                     : exponent < least     ? least
                                            : exponent);
}

// Takes the terms from `first` up to `end`, and zeros for the rest.
static void gather(Line *lines, EmuFragment fragment, unsigned first, unsigned end,
                   void *const lanes[])
{
    unsigned run = run_of(fragment);
    for (unsigned line = 0; line < fragment.lines; line++)
        for (unsigned i = end - first; i < MOST_TERMS; i++)
            lines[line].value[i] = 0, lines[line].exponent[i] = NO_EXPONENT;
    for (unsigned tile = 0; tile < runs_in_lane(fragment); tile++) {
        Place corner = tile_corner(fragment, tile);
        if (corner.along < first || corner.along >= end)
            continue;
        for (unsigned lane = 0; lane < LANES; lane++) {
            const void *part = ((const Operands *)lanes[lane])->parts[fragment.operand];
            Place at = place_of_run(fragment, corner, lane);
            for (unsigned i = 0; i < run; i++) {
                float value = element(part, tile * run + i, fragment.format);
                lines[at.line].value[at.along - first + i] = value;
                lines[at.line].exponent[at.along - first + i] = exponent_of(value, fragment.format);
            }
        }
    }
}

static double dot(const Line *a, const Line *b, float c, EmuFormat c_format)
{
    int16_t top = exponent_of(c, c_format);
    for (unsigned k = 0; k < MOST_TERMS; k++) {
        int16_t exponent = (int16_t)(a->exponent[k] + b->exponent[k]);
        top = (int16_t)(exponent > top ? exponent : top);
    }
    if (top < NO_EXPONENT / 2)
        return 0;
    if (top > NOT_FINITE / 4) {
        double sum = c;
        for (unsigned k = 0; k < MOST_TERMS; k++)
            sum += a->value[k] * b->value[k];
        return sum;
    }
    double scale = power_of_two(KEPT_BITS - top);
    int32_t products = 0; // each is under 4 · 2^25
    for (unsigned k = 0; k < MOST_TERMS; k++)
        products += (int32_t)(a->value[k] * b->value[k] * scale);
    return (double)(products + (int64_t)(c * scale)) * power_of_two(top - KEPT_BITS);
}

// An overflow is infinite even though the sum is truncated, and zero has no sign.
static void store(double sum, void *part, unsigned i, EmuFormat format)
{
    if (format == EMU_F16) {
        uint16_t bits = (uint16_t)emu_round(sum, EMU_F16, EMU_TO_NEAREST);
        ((uint16_t *)part)[i] = bits & 0x7fff ? bits : 0;
    } else {
        uint32_t bits = emu_round(sum, EMU_F32, fabs(sum) < 0x1p128 ? EMU_TO_ZERO : EMU_TO_NEAREST);
        ((uint32_t *)part)[i] = bits << 1 ? bits : 0;
    }
}

static void add_terms(EmuProduct p, unsigned first, unsigned end, void *const lanes[])
{
    static Line a[MOST_LINES], b[MOST_LINES];
    gather(a, (EmuFragment){EMU_MATRIX_A, p.input, p.m, p.k}, first, end, lanes);
    gather(b, (EmuFragment){EMU_MATRIX_B, p.input, p.n, p.k}, first, end, lanes);

    EmuFragment sums = {EMU_ACCUMULATOR, p.d_format, p.m, p.n};
    for (unsigned tile = 0; tile < runs_in_lane(sums); tile++) {
        Place corner = tile_corner(sums, tile);
        for (unsigned lane = 0; lane < LANES; lane++) {
            const Operands *own = lanes[lane];
            Place at = place_of_run(sums, corner, lane);
            for (unsigned i = 2 * tile; i < 2 * tile + 2; i++) {
                float c = element(first ? own->d : own->parts[EMU_ACCUMULATOR], i, p.c_format);
                double sum = dot(&a[at.line], &b[at.along + i % 2], c, p.c_format);
                store(sum, own->d, i, p.d_format);
            }
        }
    }
}

static void multiply(void *const lanes[])
{
    EmuProduct p = ((const Operands *)lanes[0])->product;
    for (unsigned first = 0; first < p.k; first += p.k / p.steps)
        add_terms(p, first, first + p.k / p.steps, lanes);
}

void emu_mma(EmuProduct product, void *d, const void *a, const void *b, const void *c,
             uint32_t site)
{
    if (emu_thread)
        EMIT(tensor_product, 2u * product.m * product.n * product.k, site);
    emu_warp_collective("mma", multiply, &(Operands){product, d, {a, b, c}}, site);
}

EmuRegisters emu_mma_registers(EmuProduct product, EmuRegisters a, EmuRegisters b, EmuRegisters c,
                               uint32_t site)
{
    EmuRegisters d = {{0}};
    emu_mma(product, d.r, a.r, b.r, c.r, site);
    return d;
}
