// The functions that device code has beyond the C library's: loads with cache hints, min and max,
// integer arithmetic and bit tricks.
#pragma once

#include "warp.h"
#include <type_traits>

// clang-format off

// ---- Loads and stores with a hint for the cache ----

#define EMU_LOAD(name) template <class T> EMU_INLINE T name(const T *address) { return *address; }
#define EMU_STORE(name)                                                                            \
    template <class T>                                                                             \
    EMU_INLINE void name(T *address, std::remove_cv_t<T> value) { *address = value; }

EMU_LOAD(__ldg) EMU_LOAD(__ldca) EMU_LOAD(__ldcg) EMU_LOAD(__ldcs) EMU_LOAD(__ldlu) EMU_LOAD(__ldcv)
EMU_STORE(__stwb) EMU_STORE(__stcg) EMU_STORE(__stcs) EMU_STORE(__stwt)

// ---- min and max ----

#define EMU_MIN_MAX(T, A, B)                                                                       \
    inline T min(A a, B b) { return (T)b < (T)a || a != a ? (T)b : (T)a; }                         \
    inline T max(A a, B b) { return (T)b > (T)a || a != a ? (T)b : (T)a; }
#define EMU_MIXED_MIN_MAX(Narrow, Wide)                                                            \
    EMU_MIN_MAX(Narrow, Narrow, Narrow) EMU_MIN_MAX(Wide, Wide, Wide)                              \
    EMU_MIN_MAX(Wide, Narrow, Wide) EMU_MIN_MAX(Wide, Wide, Narrow)

EMU_MIXED_MIN_MAX(int, unsigned)
EMU_MIXED_MIN_MAX(long, unsigned long)
EMU_MIXED_MIN_MAX(long long, unsigned long long)
EMU_MIXED_MIN_MAX(float, double)

inline unsigned umin(unsigned a, unsigned b) { return min(a, b); }
inline unsigned umax(unsigned a, unsigned b) { return max(a, b); }
inline long long llmin(long long a, long long b) { return min(a, b); }
inline long long llmax(long long a, long long b) { return max(a, b); }
inline unsigned long long ullmin(unsigned long long a, unsigned long long b) { return min(a, b); }
inline unsigned long long ullmax(unsigned long long a, unsigned long long b) { return max(a, b); }

// ---- Integers ----

inline int __mul24(int a, int b) { return (a << 8 >> 8) * (b << 8 >> 8); }
inline unsigned __umul24(unsigned a, unsigned b) { return (a & 0xffffff) * (b & 0xffffff); }
inline int __mulhi(int a, int b) { return (int)((int64_t)a * b >> 32); }
inline unsigned __umulhi(unsigned a, unsigned b) { return (unsigned)((uint64_t)a * b >> 32); }
inline long long __mul64hi(long long a, long long b) { return (long long)((__int128)a * b >> 64); }
inline unsigned long long __umul64hi(unsigned long long a, unsigned long long b)
{
    return (unsigned long long)((unsigned __int128)a * b >> 64);
}
inline unsigned __sad(int a, int b, unsigned c) { return (unsigned)max(a, b) - min(a, b) + c; }
inline unsigned __usad(unsigned a, unsigned b, unsigned c) { return max(a, b) - min(a, b) + c; }
inline int __hadd(int a, int b) { return (int)(((int64_t)a + b) >> 1); }
inline int __rhadd(int a, int b) { return (int)(((int64_t)a + b + 1) >> 1); }
inline unsigned __uhadd(unsigned a, unsigned b) { return (unsigned)(((uint64_t)a + b) >> 1); }
inline unsigned __urhadd(unsigned a, unsigned b) { return (unsigned)(((uint64_t)a + b + 1) >> 1); }

#define EMU_DOT_OF_BYTES(T, Bytes)                                                                 \
    inline T __dp4a(Bytes a, Bytes b, T c) { return c + a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; } \
    inline T __dp4a(T a, T b, T c) { return __dp4a(emu::bit_cast<Bytes>(a), emu::bit_cast<Bytes>(b), c); }

EMU_DOT_OF_BYTES(int, char4) EMU_DOT_OF_BYTES(unsigned, uchar4)

// ---- Bits ----

inline int __popc(unsigned x) { return __builtin_popcount(x); }
inline int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
inline int __ffs(int x) { return __builtin_ffs(x); }
inline int __ffsll(long long x) { return __builtin_ffsll(x); }
inline int __clz(int x) { return x ? __builtin_clz(x) : 32; }
inline int __clzll(long long x) { return x ? __builtin_clzll(x) : 64; }
inline unsigned long long __brevll(unsigned long long x)
{
    unsigned long long reversed = 0;
    for (int bit = 0; bit < 64; bit++)
        reversed |= (x >> bit & 1) << (63 - bit);
    return reversed;
}
inline unsigned __brev(unsigned x) { return (unsigned)(__brevll(x) >> 32); }
inline unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift)
{
    return (unsigned)(((uint64_t)high << 32 | low) << shift % 32 >> 32);
}
inline unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift)
{
    return (unsigned)(((uint64_t)high << 32 | low) >> shift % 32);
}
inline unsigned __byte_perm(unsigned low, unsigned high, unsigned selector)
{
    unsigned result = 0;
    for (int i = 0; i < 4; i++)
        result |= (((uint64_t)high << 32 | low) >> 8 * (selector >> 4 * i & 7) & 0xff) << 8 * i;
    return result;
}

// ---- Time, and stopping ----

inline long long clock64() { return (long long)emu_clock(); }
EMU_INLINE void __nanosleep(unsigned) { emu_pause(); }
EMU_INLINE void __trap() { emu_trap(); }

// clang-format on
