// Reading and writing an operand's entries as doubles, whatever their type.
#pragma once

#include "spec.h"

static inline size_t entry_count(const Operand *operand)
{
    return operand->rows * operand->cols;
}

// Does a call start from what it holds?
static inline bool holds_input(const Operand *operand)
{
    return operand->role == INPUT || operand->role == UPDATED;
}

static inline size_t element_size(Element element)
{
    return element == DOUBLES ? 8 : element == HALVES ? 2 : element == UNSIGNED_CHARS ? 1 : 4;
}

static inline size_t byte_count(const Operand *operand)
{
    return entry_count(operand) * element_size(operand->element);
}

static inline bool is_integer(Element element)
{
    return element >= INTS;
}

// The nearest fp16 number has 11 significant bits, and none below 2^-24.
static inline uint16_t half_bits(double value)
{
    int exponent = fabs(value) < 0x1p-14 ? -14 : ilogb(value);
    double bits =
        isnan(value) ? 0x7fff
        : isinf(value)
            ? 0x7c00
            : fmin(0x7c00, 1024 * (exponent + 14) + rint(ldexp(fabs(value), 10 - exponent)));
    return (uint16_t)(bits + (value < 0 ? 0x8000 : 0));
}

static inline double half_value(uint16_t bits)
{
    int exponent = bits >> 10 & 31, fraction = bits & 1023;
    double size = exponent == 31 ? (fraction ? NAN : INFINITY)
                  : exponent     ? (1024 + fraction) * 0x1p-25 * (1 << exponent)
                                 : fraction * 0x1p-24;
    return bits >> 15 ? -size : size;
}

static inline double load_element(const void *array, Element element, size_t i)
{
    switch (element) {
    case FLOATS:
        return ((const float *)array)[i];
    case DOUBLES:
        return ((const double *)array)[i];
    case HALVES:
        return half_value(((const uint16_t *)array)[i]);
    case INTS:
        return ((const int *)array)[i];
    case UNSIGNEDS:
        return ((const unsigned *)array)[i];
    default:
        return ((const unsigned char *)array)[i];
    }
}

// An integer cannot be NaN, and gets a pattern of bits that no right answer is likely to be.
static inline void store_element(void *array, Element element, size_t i, double value)
{
    if (element == FLOATS)
        ((float *)array)[i] = (float)value;
    else if (element == DOUBLES)
        ((double *)array)[i] = value;
    else if (element == HALVES)
        ((uint16_t *)array)[i] = half_bits(value);
    else if (element == UNSIGNED_CHARS)
        ((unsigned char *)array)[i] = isnan(value) ? 0x5a : (unsigned char)(int64_t)value;
    else
        ((unsigned *)array)[i] = isnan(value) ? 0x5a5a5a5a : (unsigned)(int64_t)value;
}
