// What the rewriter turns launches into. `k<<<g, b>>>(x)` becomes
//
//     emu::launcher(0, POINTER_TO(k), CALL(k), emu::config(g, b))(x)
//
// where both are generic lambdas. If `k` names one function, the arguments are converted to its
// parameters' types, once. Otherwise it is a template or overloaded, and CALL lets them choose.
#pragma once

#include "calls.h"
#include <type_traits>
#include <utility>

namespace emu {

EMU_INLINE EmuConfig config(dim3 grid, dim3 block, size_t shared_bytes = 0, cudaStream_t stream = 0)
{
    return {grid, block, shared_bytes, stream, emu_here()};
}

template <class Body>
EMU_UNSEEN void call(void *body)
{
    (*(Body *)body)();
}

template <class Body>
void run(const EmuConfig &config, Body body)
{
    emu_launch(&config, call<Body>, &body);
}

template <class T>
void check_argument(const T &argument, uint32_t site)
{
    if constexpr (std::is_pointer_v<T>)
        emu_check_pointer((const volatile void *)argument, site);
}

template <class Call>
struct DeducingLauncher {
    Call call;
    EmuConfig config;

    template <class... Arguments>
    void operator()(Arguments... arguments) const
    {
        (emu::check_argument(arguments, config.site), ...);
        emu::run(config, [&]() EMU_UNSEEN { call(arguments...); });
    }
};

template <class Call, class... Parameters>
struct Launcher {
    void (*kernel)(Parameters...);
    DeducingLauncher<Call> with_defaults;

    void operator()(Parameters... arguments) const
    {
        (emu::check_argument(arguments, with_defaults.config.site), ...);
        emu::run(with_defaults.config, [&]() EMU_UNSEEN { kernel(arguments...); });
    }

    // For default arguments; or for the compiler to say what is wrong with the call.
    template <class... Arguments,
              char (*)[sizeof...(Arguments) != sizeof...(Parameters) ? 1 : -1] = nullptr>
    void operator()(Arguments... arguments) const
    {
        with_defaults(arguments...);
    }
};

// Only declared. POINTER_TO uses it to find out whether a name stands for one function.
template <class Tag, class... Parameters>
auto pointer_to(Tag, void (*)(Parameters...)) -> void (*)(Parameters...);

template <class Call, class... Parameters>
Launcher<Call, Parameters...> typed(void (*kernel)(Parameters...), Call call, EmuConfig config)
{
    return {kernel, {call, config}};
}

template <class Pointer, class Call>
auto launcher(int, Pointer pointer, Call call, EmuConfig config)
    -> decltype(emu::typed(pointer(0), call, config))
{
    return emu::typed(pointer(0), call, config);
}

template <class Pointer, class Call>
DeducingLauncher<Call> launcher(long, Pointer, Call call, EmuConfig config)
{
    return {call, config};
}

constexpr unsigned most_threads(unsigned threads = 0, unsigned = 0, unsigned = 0)
{
    return threads;
}

// ---- Launches through a void pointer ----

template <class... Parameters, size_t... index>
EMU_UNSEEN void call_with(void (*kernel)(Parameters...), void **arguments,
                          std::index_sequence<index...>)
{
    kernel(*(Parameters *)arguments[index]...);
}

template <class... Parameters>
void unpack(const void *kernel, void **arguments)
{
    emu::call_with((void (*)(Parameters...))kernel, arguments,
                   std::index_sequence_for<Parameters...>());
}

// `(void *)x` becomes `(void *)(emu::Address)x`, to note a kernel's type before the cast loses it.
struct Address {
    void *address;

    template <class... Parameters>
    Address(void (*kernel)(Parameters...)) : address((void *)kernel)
    {
        emu_register_kernel(address, unpack<Parameters...>);
    }
    template <class T>
    Address(T &&anything) : address((void *)anything)
    {
    }
    operator void *() const
    {
        return address;
    }
};

} // namespace emu
