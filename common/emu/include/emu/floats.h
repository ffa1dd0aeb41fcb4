// The floating-point functions that device code has beyond the C library's, and conversions.
#pragma once

#include "instructions.h"
#include "intrinsics.h"
#include <fenv.h>

// clang-format off

// ---- Arithmetic ----

#define CUDART_INF_F INFINITY
#define CUDART_NAN_F NAN
#define CUDART_PI_F 3.141592654f
#define CUDART_INF ((double)INFINITY)
#define CUDART_NAN ((double)NAN)
#define CUDART_PI M_PI
#define CUDART_MAX_NORMAL_F __FLT_MAX__
#define CUDART_MIN_DENORM_F __FLT_DENORM_MIN__
#define CUDART_SQRT_TWO_F ((float)M_SQRT2)
#define CUDART_SQRT_HALF_F ((float)M_SQRT1_2)
#define CUDART_PIO2_F ((float)M_PI_2)
#define CUDART_L2E_F ((float)M_LOG2E)
#define CUDART_LN2_F ((float)M_LN2)

// The C library declares these names for its own use, and does not define them.
#define __expf expf
#define __exp10f exp10f
#define __logf logf
#define __log2f log2f
#define __log10f log10f
#define __powf powf
#define __sinf sinf
#define __cosf cosf
#define __tanf tanf
#define __tanhf tanhf
#define __sincosf sincosf

// The C library's own would store unseen.
#define sincosf emu_sincos<float>
#define sincos emu_sincos<double>
template <class T> EMU_INLINE void emu_sincos(T x, T *sine, T *cosine) { *sine = sin(x), *cosine = cos(x); }

// Macros, since a new C library has functions of these names and an old one does not.
#define rsqrt emu_rsqrt
#define rsqrtf emu_rsqrtf
#define sinpif(x) ((float)sin(M_PI * (x)))
#define cospif(x) ((float)cos(M_PI * (x)))
#define sinpi(x) sin(M_PI * (x))
#define cospi(x) cos(M_PI * (x))
#define sincospif(x, sine, cosine) sincosf((float)(M_PI * (x)), sine, cosine)
#define sincospi(x, sine, cosine) sincos(M_PI * (x), sine, cosine)
inline float rsqrtf(float x) { return (float)(1 / sqrt((double)x)); }
template <class T> auto rsqrt(T x) { return 1 / sqrt(x); }

inline float __frsqrt_rn(float x) { return rsqrtf(x); }
inline float rcbrtf(float x) { return 1 / cbrtf(x); }
inline double rcbrt(double x) { return 1 / cbrt(x); }
inline float fdividef(float a, float b) { return a / b; }
inline float __fdividef(float a, float b) { return a / b; }
inline float __saturatef(float x) { return min(max(x, 0.0f), 1.0f); }

// Each in double, and with an f in float.
#define EMU_MATH_1(name, result) inline double name(double x) { return result; } inline float name##f(float x) { return (float)name(x); }

EMU_MATH_1(normcdf, erfc(-x * M_SQRT1_2) / 2) EMU_MATH_1(erfcinv, emu_erfcinv(x))
EMU_MATH_1(normcdfinv, -M_SQRT2 * erfcinv(2 * x)) EMU_MATH_1(erfinv, emu_erfinv(x))
inline double rhypot(double x, double y) { return 1 / hypot(x, y); }
inline float rhypotf(float x, float y) { return 1 / hypotf(x, y); }
inline double norm3d(double x, double y, double z) { return hypot(hypot(x, y), z); }
inline float norm3df(float x, float y, float z) { return (float)norm3d(x, y, z); }
inline double rnorm3d(double x, double y, double z) { return 1 / norm3d(x, y, z); }
inline float rnorm3df(float x, float y, float z) { return (float)rnorm3d(x, y, z); }

// ---- Each rounding by name. It is the processor's own, switched on for one operation. ----

namespace emu
{
EMU_INLINE void set_rounding(int mode)
{
#ifdef __x86_64__ // fesetround also sets the x87 unit's, which takes far longer
    __builtin_ia32_ldmxcsr(0x1f80 | mode << 3);
#else
    fesetround(mode);
#endif
}

template <class To, class From, class Operation>
EMU_UNSEEN To rounded(int mode, From a, From b, From c, Operation operation)
{
    if (mode == FE_TONEAREST)
        return operation(a, b, c);
    volatile From x = a, y = b, z = c; // so that an optimiser does not move the operation
    set_rounding(mode);
    volatile To result = operation(x, y, z);
    set_rounding(FE_TONEAREST);
    return result;
}
}

#define EMU_ROUNDED(name, To, From, mode, result)                                                  \
    template <class = void> To name(From a, From b = 0, From c = 0)                                \
    {                                                                                              \
        return emu::rounded<To>(mode, a, b, c, [](From x, [[maybe_unused]] From y, [[maybe_unused]] From z) { return (To)(result); }); \
    }
#define EMU_ROUNDED_ARITHMETIC(prefix, fused, T, suffix, mode)                                     \
    EMU_ROUNDED(prefix##add##suffix, T, T, mode, x + y) EMU_ROUNDED(prefix##sub##suffix, T, T, mode, x - y) \
    EMU_ROUNDED(prefix##mul##suffix, T, T, mode, x * y) EMU_ROUNDED(prefix##div##suffix, T, T, mode, x / y) \
    EMU_ROUNDED(prefix##rcp##suffix, T, T, mode, 1 / x) EMU_ROUNDED(prefix##sqrt##suffix, T, T, mode, sqrt(x)) \
    EMU_ROUNDED(fused##suffix, T, T, mode, fma(x, y, z))
#define EMU_ROUNDING(suffix, mode)                                                                 \
    EMU_ROUNDED_ARITHMETIC(__f, __fmaf, float, suffix, mode)                                       \
    EMU_ROUNDED_ARITHMETIC(__d, __fma, double, suffix, mode)                                       \
    EMU_ROUNDED(__double2float##suffix, float, double, mode, x)                                    \
    EMU_ROUNDED(__int2float##suffix, float, int, mode, x)                                          \
    EMU_ROUNDED(__uint2float##suffix, float, unsigned, mode, x)                                    \
    EMU_ROUNDED(__ll2float##suffix, float, long long, mode, x)                                     \
    EMU_ROUNDED(__ull2float##suffix, float, unsigned long long, mode, x)                           \
    EMU_ROUNDED(__ll2double##suffix, double, long long, mode, x)                                   \
    EMU_ROUNDED(__ull2double##suffix, double, unsigned long long, mode, x)

EMU_ROUNDING(_rn, FE_TONEAREST) EMU_ROUNDING(_rz, FE_TOWARDZERO)
EMU_ROUNDING(_ru, FE_UPWARD) EMU_ROUNDING(_rd, FE_DOWNWARD)

// ---- Conversions ----

inline int __float_as_int(float x) { return emu::bit_cast<int>(x); }
inline unsigned __float_as_uint(float x) { return emu::bit_cast<unsigned>(x); }
inline float __int_as_float(int x) { return emu::bit_cast<float>(x); }
inline float __uint_as_float(unsigned x) { return emu::bit_cast<float>(x); }
inline long long __double_as_longlong(double x) { return emu::bit_cast<long long>(x); }
inline double __longlong_as_double(long long x) { return emu::bit_cast<double>(x); }

inline int __double2hiint(double x) { return (int)(emu::to_bits(x) >> 32); }
inline int __double2loint(double x) { return (int)emu::to_bits(x); }
inline double __hiloint2double(int high, int low)
{
    return emu::bit_cast<double>((uint64_t)high << 32 | (unsigned)low);
}

#define EMU_TO_INTEGER(word, To, From)                                                             \
    inline To __##From##2##word##_rz(From x) { return emu::to_integer<To>(x); }                    \
    inline To __##From##2##word##_rn(From x) { return emu::to_integer<To>((From)nearbyint(x)); }   \
    inline To __##From##2##word##_rd(From x) { return emu::to_integer<To>((From)floor(x)); }       \
    inline To __##From##2##word##_ru(From x) { return emu::to_integer<To>((From)ceil(x)); }
#define EMU_TO_INTEGERS(From)                                                                      \
    EMU_TO_INTEGER(int, int, From) EMU_TO_INTEGER(uint, unsigned, From)                            \
    EMU_TO_INTEGER(ll, long long, From) EMU_TO_INTEGER(ull, unsigned long long, From)

EMU_TO_INTEGERS(float) EMU_TO_INTEGERS(double)

inline double __int2double_rn(int x) { return x; }
inline double __uint2double_rn(unsigned x) { return x; }

// clang-format on
