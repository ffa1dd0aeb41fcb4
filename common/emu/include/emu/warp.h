// Barriers, shuffles and votes.
#pragma once

#include "calls.h"

EMU_INLINE void __syncthreads()
{
    emu_sync_block(false);
}

EMU_INLINE int __syncthreads_count(int vote)
{
    emu_sync_block(vote);
    return (int)emu_block_votes();
}

EMU_INLINE int __syncthreads_and(int vote)
{
    return __syncthreads_count(!vote) == 0;
}

EMU_INLINE int __syncthreads_or(int vote)
{
    return __syncthreads_count(vote) != 0;
}

namespace emu {

// Masks have 64 bits, as on AMD's cards. But a call that is given 32 returns 32, as on NVIDIA's.
typedef unsigned long long Lanes;
template <class Mask>
using LanesLike = decltype(Mask() | 0u);

} // namespace emu

EMU_INLINE void __syncwarp(emu::Lanes mask = ~0ull)
{
    emu_warp_call(EMU_SYNC_WARP, mask, 0, 0);
}

EMU_INLINE emu::Lanes __activemask()
{
    return emu_warp_call(EMU_ACTIVE_MASK, 0, 0, 0);
}

template <class Mask>
EMU_INLINE emu::LanesLike<Mask> __ballot_sync(Mask mask, int vote)
{
    return (emu::LanesLike<Mask>)emu_warp_call(EMU_BALLOT, (emu::Lanes)mask, vote != 0, 0);
}

EMU_INLINE int __any_sync(emu::Lanes mask, int vote)
{
    return __ballot_sync(mask, vote) != 0;
}

EMU_INLINE int __all_sync(emu::Lanes mask, int vote)
{
    return __ballot_sync(mask, !vote) == 0;
}

EMU_INLINE int __uni_sync(emu::Lanes mask, int vote)
{
    return __all_sync(mask, vote) | !__any_sync(mask, vote);
}

namespace emu {

// A smaller type takes the low bits.
template <class To, class From>
EMU_UNSEEN To bit_cast(From value)
{
    union {
        From from;
        To to;
    } both = {value};
    return both.to;
}

template <class T>
EMU_INLINE uint64_t to_bits(T value)
{
    return sizeof(T) == 4 ? bit_cast<uint32_t>(value) : bit_cast<uint64_t>(value);
}

// The lane that each kind of shuffle reads, when the warp is cut into pieces of `width` lanes.

inline unsigned lane_at(int source, int width)
{
    return (emu_lane() & -width) | (source & (width - 1));
}

inline unsigned lane_below(unsigned distance, int width)
{
    unsigned lane = emu_lane();
    distance %= warpSize;
    return (lane & (width - 1)) >= distance ? lane - distance : lane;
}

inline unsigned lane_above(unsigned distance, int width)
{
    unsigned lane = emu_lane();
    distance %= warpSize;
    return (lane & (width - 1)) + distance < (unsigned)width ? lane + distance : lane;
}

inline unsigned lane_across(int bits, int width)
{
    unsigned lane = emu_lane(), other = lane ^ (bits & (warpSize - 1));
    return other <= (lane | (width - 1)) ? other : lane;
}

} // namespace emu

#define EMU_SHUFFLE_FOR(name, T, Selector, choose)                                                 \
    EMU_INLINE T name(emu::Lanes mask, T value, Selector selector, int width = warpSize)           \
    {                                                                                              \
        unsigned source = emu::choose(selector, width);                                            \
        return emu::bit_cast<T>(emu_warp_call(EMU_SHUFFLE, mask, emu::to_bits(value), source));    \
    }

#define EMU_WARP_CALLS_FOR(T)                                                                      \
    EMU_SHUFFLE_FOR(__shfl_sync, T, int, lane_at)                                                  \
    EMU_SHUFFLE_FOR(__shfl_up_sync, T, unsigned, lane_below)                                       \
    EMU_SHUFFLE_FOR(__shfl_down_sync, T, unsigned, lane_above)                                     \
    EMU_SHUFFLE_FOR(__shfl_xor_sync, T, int, lane_across)                                          \
    template <class Mask>                                                                          \
    EMU_INLINE emu::LanesLike<Mask> __match_any_sync(Mask mask, T value)                           \
    {                                                                                              \
        return (emu::LanesLike<Mask>)emu_warp_call(EMU_MATCH, (emu::Lanes)mask,                    \
                                                   emu::to_bits(value), 0);                        \
    }                                                                                              \
    template <class Mask>                                                                          \
    EMU_INLINE emu::LanesLike<Mask> __match_all_sync(Mask mask, T value, int *all)                 \
    {                                                                                              \
        *all = __match_any_sync(mask, value) == __ballot_sync(mask, 1);                            \
        return *all ? mask : 0;                                                                    \
    }

EMU_WARP_CALLS_FOR(int)
EMU_WARP_CALLS_FOR(unsigned)
EMU_WARP_CALLS_FOR(long)
EMU_WARP_CALLS_FOR(unsigned long)
EMU_WARP_CALLS_FOR(long long)
EMU_WARP_CALLS_FOR(unsigned long long)
EMU_WARP_CALLS_FOR(float)
EMU_WARP_CALLS_FOR(double)

// In `combined`, `total` is the result so far and `next` one more lane's value.
#define EMU_WARP_REDUCE(name, T, combined)                                                         \
    EMU_INLINE T name(emu::Lanes mask, T value)                                                    \
    {                                                                                              \
        emu::Lanes lanes = __ballot_sync(mask, 1);                                                 \
        T total = __shfl_sync(mask, value, __builtin_ctzll(lanes));                                \
        while (lanes &= lanes - 1) {                                                               \
            T next = __shfl_sync(mask, value, __builtin_ctzll(lanes));                             \
            total = combined;                                                                      \
        }                                                                                          \
        return total;                                                                              \
    }

EMU_WARP_REDUCE(__reduce_add_sync, int, total + next)
EMU_WARP_REDUCE(__reduce_add_sync, unsigned, total + next)
EMU_WARP_REDUCE(__reduce_min_sync, int, next < total ? next : total)
EMU_WARP_REDUCE(__reduce_min_sync, unsigned, next < total ? next : total)
EMU_WARP_REDUCE(__reduce_max_sync, int, next > total ? next : total)
EMU_WARP_REDUCE(__reduce_max_sync, unsigned, next > total ? next : total)
EMU_WARP_REDUCE(__reduce_and_sync, unsigned, (total & next))
EMU_WARP_REDUCE(__reduce_or_sync, unsigned, total | next)
EMU_WARP_REDUCE(__reduce_xor_sync, unsigned, total ^ next)

// The forms with no mask, which nvcc has only for cards before Volta.
#if !defined(EMU_ARCH) || EMU_ARCH < 70
#define EMU_WITHOUT_MASK(name)                                                                     \
    template <class... Arguments>                                                                  \
    EMU_INLINE auto name(Arguments... arguments)                                                   \
    {                                                                                              \
        return name##_sync((unsigned)__activemask(), arguments...);                                \
    }

EMU_WITHOUT_MASK(__shfl)
EMU_WITHOUT_MASK(__shfl_up)
EMU_WITHOUT_MASK(__shfl_down)
EMU_WITHOUT_MASK(__shfl_xor)
EMU_WITHOUT_MASK(__ballot)
EMU_WITHOUT_MASK(__any)
EMU_WITHOUT_MASK(__all)
#endif
