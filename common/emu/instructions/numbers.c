// Rounding to the formats that tensor cores take.
#include "parts.h"
#include <math.h>

uint32_t emu_round(double value, EmuFormat format, EmuRounding rounding)
{
    uint32_t sign_bit = 1u << (8 * bytes_of(format) - 1), sign = signbit(value) ? sign_bit : 0;
    int fraction = fraction_bits(format), least = least_exponent(format), most = 1 - least;
    uint32_t infinity = sign_bit - (1u << fraction);
    if (!isfinite(value))
        return isnan(value) ? sign_bit - 1 : sign | infinity;

    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    int exponent = (int)(bits >> 52 & 0x7ff) - 1023;
    bool away = rounding == (sign ? EMU_DOWNWARD : EMU_UPWARD);
    if (exponent > most)
        return sign | (away || rounding == EMU_TO_NEAREST ? infinity : infinity - 1);

    // In units of the last place. A carry out of the fraction goes into the exponent, as it should.
    exponent = MAX(exponent, least);
    double units = fabs(value) * power_of_two(fraction - exponent);
    uint32_t whole = (uint32_t)units;
    double rest = units - whole;
    if (rounding == EMU_TO_NEAREST)
        whole += (uint32_t)((rest > 0.5) | ((rest >= 0.5) & (int)(whole & 1)));
    else
        whole += away && rest > 0;
    return sign | (((uint32_t)(exponent - least) << fraction) + whole);
}

float emu_widen(uint16_t bits, EmuFormat format)
{
    return widen(bits, format);
}

double emu_small_fma(float a, float b, float c)
{
    // The product is exact. What the sum loses matters only in that it breaks a tie.
    double product = (double)a * b, sum = product + c, lost = c - (sum - product);
    return isfinite(sum) && fabs(product) > fabsf(c) && fabs(lost) > 0
               ? nextafter(sum, copysign(INFINITY, lost))
               : sum;
}

uint32_t emu_round_to_tf32(uint32_t bits)
{
    return (isfinite(float_of(bits)) ? bits + 0x1000 : bits) & ~0x1fffu; // ties go away from zero
}
