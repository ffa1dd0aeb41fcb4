// What cuda_fp16.h and cuda_bf16.h share: a 16-bit float, a pair of them, and their functions.
#pragma once

#include "../cuda_runtime.h"
#include "instructions.h"
#include <math.h>

// clang-format off
namespace emu
{

template <EmuFormat format>
struct SmallFloat
{
    struct Raw { unsigned short x; };
    unsigned short __x;

    SmallFloat() = default;
    EMU_INLINE SmallFloat(double value) : __x((uint16_t)emu_round(value, format, EMU_TO_NEAREST)) {}
    EMU_INLINE constexpr SmallFloat(Raw raw) : __x(raw.x) {}
    EMU_INLINE operator float() const { return emu_widen(__x, format); }
    EMU_INLINE operator Raw() const { return {__x}; }

    // Templates, so that with any other type the arithmetic is float's.
#define EMU_SMALL_OPERATOR(op)                                                                     \
    template <EmuFormat same>                                                                      \
    EMU_INLINE SmallFloat operator op(SmallFloat<same> other) const { return (double)*this op (double)other; } \
    EMU_INLINE SmallFloat &operator op##=(SmallFloat other) { return *this = *this op other; }

    EMU_SMALL_OPERATOR(+) EMU_SMALL_OPERATOR(-) EMU_SMALL_OPERATOR(*) EMU_SMALL_OPERATOR(/)
    EMU_INLINE SmallFloat operator-() const { return -(double)*this; }
    EMU_INLINE SmallFloat &operator++() { return *this += 1; }
    EMU_INLINE SmallFloat &operator--() { return *this -= 1; }
    EMU_INLINE SmallFloat operator++(int) { SmallFloat old = *this; return *this = old + 1, old; }
    EMU_INLINE SmallFloat operator--(int) { SmallFloat old = *this; return *this = old - 1, old; }
};

// Its operators take their operands by value, so that each is one load of 4 bytes.
template <EmuFormat format>
struct alignas(4) SmallPair
{
    struct alignas(4) Raw { unsigned short x, y; };
    SmallFloat<format> x, y;

    SmallPair() = default;
    EMU_INLINE SmallPair(Raw raw) { x.__x = raw.x, y.__x = raw.y; }
    EMU_INLINE operator Raw() const { return {x.__x, y.__x}; }
    EMU_INLINE SmallPair(SmallFloat<format> x, SmallFloat<format> y) : x(x), y(y) {}

#define EMU_PAIR_OPERATOR(op)                                                                      \
    friend SmallPair operator op(SmallPair a, SmallPair b) { return {a.x op b.x, a.y op b.y}; }    \
    friend EMU_INLINE SmallPair &operator op##=(SmallPair &a, SmallPair b) { return a = a op b; }
#define EMU_PAIR_COMPARISON(op)                                                                    \
    friend bool operator op(SmallPair a, SmallPair b) { return a.x op b.x && a.y op b.y; }

    EMU_PAIR_OPERATOR(+) EMU_PAIR_OPERATOR(-) EMU_PAIR_OPERATOR(*) EMU_PAIR_OPERATOR(/)
    EMU_PAIR_COMPARISON(==) EMU_PAIR_COMPARISON(!=) EMU_PAIR_COMPARISON(<) EMU_PAIR_COMPARISON(>)
    EMU_PAIR_COMPARISON(<=) EMU_PAIR_COMPARISON(>=)
    friend SmallPair operator-(SmallPair a) { return {-a.x, -a.y}; }
};

// -0 is less than +0, and a number is preferred to a NaN.
inline float greater(float a, float b) { return b != b || a > b || (a == b && signbit(b)) ? a : b; }
inline float lesser(float a, float b) { return -greater(-a, -b); }
inline double saturated(double x) { return x > 0 ? x < 1 ? x : 1 : 0; }

} // namespace emu

// ---- A function of Smalls, and its twin for Pairs. The result is in terms of a, b and c. ----

#define EMU_SMALL_1(Small, Pair, one, two, result)                                                 \
    inline Small one(Small x) { double a = x; return result; }                                     \
    inline Pair two(Pair a) { return {one(a.x), one(a.y)}; }
#define EMU_SMALL_2(Small, Pair, one, two, result)                                                 \
    inline Small one(Small x, Small y) { double a = x, b = y; return result; }                     \
    inline Pair two(Pair a, Pair b) { return {one(a.x, b.x), one(a.y, b.y)}; }
#define EMU_SMALL_FMA(Small, Pair, suffix, result)                                                 \
    inline Small __hfma##suffix(Small x, Small y, Small z) { double a = emu_small_fma(x, y, z); return result; } \
    inline Pair __hfma2##suffix(Pair a, Pair b, Pair c)                                            \
    {                                                                                              \
        return {__hfma##suffix(a.x, b.x, c.x), __hfma##suffix(a.y, b.y, c.y)};                     \
    }
#define EMU_SMALL_ARITHMETIC(S, P, name, op)                                                       \
    EMU_SMALL_2(S, P, __h##name, __h##name##2, a op b)                                             \
    EMU_SMALL_2(S, P, __h##name##_rn, __h##name##2_rn, a op b)                                     \
    EMU_SMALL_2(S, P, __h##name##_sat, __h##name##2_sat, emu::saturated(a op b))
#define EMU_SMALL_TEST(Small, Pair, name, result)                                                  \
    inline bool __h##name(Small a, Small b) { return result; }                                     \
    inline Pair __h##name##2(Pair a, Pair b) { return {__h##name(a.x, b.x), __h##name(a.y, b.y)}; } \
    inline bool __hb##name##2(Pair a, Pair b) { return __h##name(a.x, b.x) && __h##name(a.y, b.y); }
#define EMU_SMALL_COMPARISON(S, P, name, op)                                                       \
    EMU_SMALL_TEST(S, P, name, a == a && b == b && a op b)                                         \
    EMU_SMALL_TEST(S, P, name##u, a != a || b != b || a op b)
#define EMU_SMALL_MATH(S, P, name) EMU_SMALL_1(S, P, h##name, h2##name, name(a))

// ---- Conversions ----

#define EMU_SMALL_FROM(Small, name, format, T, word, suffix, rounding)                             \
    inline Small __##word##2##name##suffix(T x) { return Small::Raw{(uint16_t)emu_round(x, format, rounding)}; }
#define EMU_SMALL_INTEGER(Small, name, format, T, word, suffix, rounding, to_whole)                \
    EMU_SMALL_FROM(Small, name, format, T, word, suffix, rounding)                                 \
    inline T __##name##2##word##suffix(Small x) { return emu::to_integer<T>((float)to_whole((double)x)); }
#define EMU_SMALL_ROUNDED(S, name, format, suffix, rounding, to_whole)                             \
    EMU_SMALL_FROM(S, name, format, float, float, suffix, rounding)                                \
    EMU_SMALL_INTEGER(S, name, format, short, short, suffix, rounding, to_whole)                   \
    EMU_SMALL_INTEGER(S, name, format, unsigned short, ushort, suffix, rounding, to_whole)         \
    EMU_SMALL_INTEGER(S, name, format, int, int, suffix, rounding, to_whole)                       \
    EMU_SMALL_INTEGER(S, name, format, unsigned, uint, suffix, rounding, to_whole)                 \
    EMU_SMALL_INTEGER(S, name, format, long long, ll, suffix, rounding, to_whole)                  \
    EMU_SMALL_INTEGER(S, name, format, unsigned long long, ull, suffix, rounding, to_whole)

// ---- Between threads ----

#define EMU_SMALL_SHUFFLE(Small, Pair, name, Selector)                                             \
    EMU_INLINE Small name(emu::Lanes mask, Small value, Selector selector, int width = warpSize)   \
    {                                                                                              \
        return Small::Raw{(unsigned short)name(mask, (unsigned)value.__x, selector, width)};       \
    }                                                                                              \
    EMU_INLINE Pair name(emu::Lanes mask, Pair value, Selector selector, int width = warpSize)     \
    {                                                                                              \
        return emu::bit_cast<Pair>(name(mask, emu::bit_cast<unsigned>(value), selector, width));   \
    }

// The sum is worked out on a copy, since the checks would see its operator read the address.
#define EMU_SMALL_ATOMIC(T, Bits)                                                                  \
    EMU_UNSEEN inline T atomicAdd(T *address, T value)                                             \
    {                                                                                              \
        emu_atomic(EMU_UPDATE, address, sizeof(T), false);                                         \
        T old = emu::bit_cast<T>(*(Bits *)address);                                                \
        *(Bits *)address = emu::bit_cast<Bits>(old + value);                                       \
        return old;                                                                                \
    }

#ifdef __CUDACC__
#define EMU_SMALL_ON_DEVICE(S, P)                                                                  \
    EMU_SMALL_SHUFFLE(S, P, __shfl_sync, int) EMU_SMALL_SHUFFLE(S, P, __shfl_up_sync, unsigned)    \
    EMU_SMALL_SHUFFLE(S, P, __shfl_down_sync, unsigned) EMU_SMALL_SHUFFLE(S, P, __shfl_xor_sync, int) \
    EMU_SMALL_ATOMIC(S, unsigned short) EMU_SMALL_ATOMIC(P, unsigned)
#else
#define EMU_SMALL_ON_DEVICE(S, P)
#endif

// ---- All of them ----

#define EMU_SMALL_FLOAT(S, P, name, join, format)                                                  \
    EMU_SMALL_ROUNDED(S, name, format, _rn, EMU_TO_NEAREST, nearbyint)                             \
    EMU_SMALL_ROUNDED(S, name, format, _rz, EMU_TO_ZERO, trunc)                                    \
    EMU_SMALL_ROUNDED(S, name, format, _ru, EMU_UPWARD, ceil)                                      \
    EMU_SMALL_ROUNDED(S, name, format, _rd, EMU_DOWNWARD, floor)                                   \
    inline S __float2##name(float x) { return x; }                                                 \
    inline S __double2##name(double x) { return x; }                                               \
    inline float __##name##2float(S x) { return x; }                                               \
    inline S __ushort_as_##name(unsigned short bits) { return S::Raw{bits}; }                      \
    inline S __short_as_##name(short bits) { return S::Raw{(unsigned short)bits}; }                \
    inline unsigned short __##name##_as_ushort(S x) { return x.__x; }                              \
    inline short __##name##_as_short(S x) { return (short)x.__x; }                                 \
                                                                                                   \
    inline P make_##name##2(S x, S y) { return {x, y}; }                                           \
    inline P __##join(S x, S y) { return {x, y}; }                                                 \
    inline P __##name##2##name##2(S x) { return {x, x}; }                                          \
    inline P __float2##name##2_rn(float x) { return {x, x}; }                                      \
    inline P __floats2##name##2_rn(float x, float y) { return {x, y}; }                            \
    inline P __float22##name##2_rn(float2 a) { return {a.x, a.y}; }                                \
    inline float2 __##name##22float2(P a) { return {a.x, a.y}; }                                   \
    inline float __low2float(P a) { return a.x; }                                                  \
    inline float __high2float(P a) { return a.y; }                                                 \
    inline S __low2##name(P a) { return a.x; }                                                     \
    inline S __high2##name(P a) { return a.y; }                                                    \
    inline P __low2##name##2(P a) { return {a.x, a.x}; }                                           \
    inline P __high2##name##2(P a) { return {a.y, a.y}; }                                          \
    inline P __lows2##name##2(P a, P b) { return {a.x, b.x}; }                                     \
    inline P __highs2##name##2(P a, P b) { return {a.y, b.y}; }                                    \
    inline P __lowhigh2highlow(P a) { return {a.y, a.x}; }                                         \
                                                                                                   \
    EMU_SMALL_ARITHMETIC(S, P, add, +) EMU_SMALL_ARITHMETIC(S, P, sub, -)                          \
    EMU_SMALL_ARITHMETIC(S, P, mul, *) EMU_SMALL_2(S, P, __hdiv, __h2div, a / b)                   \
    EMU_SMALL_FMA(S, P, , a) EMU_SMALL_FMA(S, P, _sat, emu::saturated(a))                          \
    EMU_SMALL_FMA(S, P, _relu, a <= 0 ? 0 : a)                                                     \
    EMU_SMALL_1(S, P, __hneg, __hneg2, -a) EMU_SMALL_1(S, P, __habs, __habs2, fabs(a))             \
    EMU_SMALL_2(S, P, __hmax, __hmax2, emu::greater(a, b))                                         \
    EMU_SMALL_2(S, P, __hmin, __hmin2, emu::lesser(a, b))                                          \
    EMU_SMALL_2(S, P, __hmax_nan, __hmax2_nan, a != a || b != b ? NAN : emu::greater(a, b))        \
    EMU_SMALL_2(S, P, __hmin_nan, __hmin2_nan, a != a || b != b ? NAN : emu::lesser(a, b))         \
    EMU_SMALL_COMPARISON(S, P, eq, ==) EMU_SMALL_COMPARISON(S, P, ne, !=)                          \
    EMU_SMALL_COMPARISON(S, P, lt, <) EMU_SMALL_COMPARISON(S, P, le, <=)                           \
    EMU_SMALL_COMPARISON(S, P, gt, >) EMU_SMALL_COMPARISON(S, P, ge, >=)                           \
    inline bool __hisnan(S x) { return x != x; }                                                   \
    inline P __hisnan2(P a) { return {__hisnan(a.x), __hisnan(a.y)}; }                             \
    inline int __hisinf(S x) { return (x == INFINITY) - (x == -INFINITY); }                        \
                                                                                                   \
    EMU_SMALL_MATH(S, P, ceil) EMU_SMALL_MATH(S, P, floor) EMU_SMALL_MATH(S, P, trunc)             \
    EMU_SMALL_MATH(S, P, rint) EMU_SMALL_MATH(S, P, sqrt) EMU_SMALL_MATH(S, P, sin)                \
    EMU_SMALL_MATH(S, P, cos) EMU_SMALL_MATH(S, P, tanh) EMU_SMALL_MATH(S, P, exp)                 \
    EMU_SMALL_MATH(S, P, exp2) EMU_SMALL_MATH(S, P, exp10) EMU_SMALL_MATH(S, P, log)               \
    EMU_SMALL_MATH(S, P, log2) EMU_SMALL_MATH(S, P, log10)                                         \
    EMU_SMALL_1(S, P, hrcp, h2rcp, 1 / a) EMU_SMALL_1(S, P, hrsqrt, h2rsqrt, 1 / sqrt(a))          \
                                                                                                   \
    EMU_SMALL_ON_DEVICE(S, P)
// clang-format on
