// What the rewriter turns __shared__, __device__ and __constant__ variables into.
// `__shared__ float tile[32];` becomes
//
//     static float emu_1_tile[32];
//     static thread_local auto &tile = *emu::variable(EMU_SHARED, "tile", &emu_1_tile);
//
// so that each array lies by itself in the emulator's memory, with its name and size known.
#pragma once

#include "calls.h"
#include <type_traits>
#include <utility>

namespace emu {

template <class T>
constexpr size_t element_size = sizeof(std::remove_all_extents_t<T>);

template <class T, size_t... dimension>
const size_t *extents(std::index_sequence<dimension...>)
{
    static const size_t all[] = {std::extent_v<T, dimension>..., 0};
    return all;
}

template <class T>
T *variable(EmuSpace space, const char *name, T *original)
{
    return (T *)emu_variable(space, name, (const void *)original, sizeof(T), element_size<T>,
                             extents<T>(std::make_index_sequence<std::rank_v<T>>()));
}

// One that another file defines.
template <class T>
T *external(T *original)
{
    return (T *)emu_find_variable((const void *)original);
}

// All such arrays are one, since none has an original.
template <class T>
T *dynamic_shared(const char *name)
{
    return (T *)emu_variable(EMU_DYNAMIC_SHARED, name, NULL, 0, element_size<T>,
                             extents<T>(std::index_sequence<>()));
}

} // namespace emu
