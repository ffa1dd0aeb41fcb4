// wmma: tensor cores through fragments, for half, bfloat16 and tf32.
#pragma once

#include "cuda_bf16.h"
#include "cuda_fp16.h"

// clang-format off
namespace nvcuda::wmma
{

struct matrix_a { static constexpr EmuOperand operand = EMU_MATRIX_A; };
struct matrix_b { static constexpr EmuOperand operand = EMU_MATRIX_B; };
struct accumulator { static constexpr EmuOperand operand = EMU_ACCUMULATOR; };
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };
namespace precision { struct tf32; }

inline float __float_to_tf32(float x) { return __uint_as_float(emu_round_to_tf32(__float_as_uint(x))); }

namespace detail
{
template <class T, EmuFormat f> struct Held { typedef T Type; static constexpr EmuFormat format = f; };
template <class T> struct Element
{
    static_assert(!sizeof(T *), "the emulator cannot run wmma on integers or doubles");
};
template <> struct Element<__half> : Held<__half, EMU_F16> {};
template <> struct Element<__nv_bfloat16> : Held<__nv_bfloat16, EMU_BF16> {};
template <> struct Element<precision::tf32> : Held<float, EMU_TF32> {};
template <> struct Element<float> : Held<float, EMU_F32> {};
} // namespace detail

template <class Use, int m, int n, int k, class T, class Layout = void>
struct fragment
{
    typedef typename detail::Element<T>::Type element_type, storage_element_type;
    static constexpr EmuFormat format = detail::Element<T>::format;
    static constexpr bool is_input = Use::operand != EMU_ACCUMULATOR;
    static constexpr int lines = Use::operand == EMU_MATRIX_B ? n : m, length = is_input ? k : n;
    static constexpr int distinct = lines * length / 32;

    // An input of halves always has 16 elements, and repeats itself to fill them.
    static constexpr int num_elements = is_input && format == EMU_F16 ? 16 : distinct;
    static constexpr int num_storage_elements = num_elements;
    alignas(4) element_type x[num_elements];

    static_assert(m * n == 256 && (k == 16 ? m >= 8 && n >= 8 : k == 8 && m == 16),
                  "a fragment's shape is 16x16x16, 32x8x16 or 8x32x16, or for tf32 16x16x8");
    static_assert(is_input ? format != EMU_F32 && (format == EMU_TF32) == (k == 8)
                           : format == EMU_F32 || (format == EMU_F16 && k == 16),
                  "inputs are half, bfloat16 or (with a k of 8) tf32; accumulators are float or half");
    static_assert(is_input != std::is_void_v<Layout>, "inputs have a layout, and accumulators none");

    EMU_UNSEEN void load(const element_type *matrix, unsigned pitch, bool column_major, uint32_t site)
    {
        emu_load_fragment({Use::operand, format, lines, length}, x, matrix, pitch, column_major, site);
        for (int i = distinct; i < num_elements; i++)
            x[i] = x[i - distinct];
    }
};

template <class Use, int m, int n, int k, class T, class Layout>
void fill_fragment(fragment<Use, m, n, k, T, Layout> &part, typename detail::Element<T>::Type value)
{
    for (auto &element : part.x)
        element = value;
}

template <class Use, int m, int n, int k, class T, class Layout>
EMU_INLINE void load_matrix_sync(fragment<Use, m, n, k, T, Layout> &part,
                                 const typename detail::Element<T>::Type *matrix, unsigned pitch)
{
    static_assert(!std::is_void_v<Layout>, "an accumulator's load needs mem_row_major or mem_col_major");
    part.load(matrix, pitch, std::is_same_v<Layout, col_major>, emu_here());
}

template <int m, int n, int k, class T>
EMU_INLINE void load_matrix_sync(fragment<accumulator, m, n, k, T> &part, const T *matrix,
                                 unsigned pitch, layout_t layout)
{
    part.load(matrix, pitch, layout == mem_col_major, emu_here());
}

template <int m, int n, int k, class T>
EMU_INLINE void store_matrix_sync(T *matrix, const fragment<accumulator, m, n, k, T> &part,
                                  unsigned pitch, layout_t layout)
{
    emu_store_fragment({EMU_ACCUMULATOR, detail::Element<T>::format, m, n}, part.x, matrix, pitch,
                       layout == mem_col_major, emu_here());
}

template <int m, int n, int k, class T, class Addend, class Sum, class LayoutA, class LayoutB>
EMU_INLINE void mma_sync(fragment<accumulator, m, n, k, Sum> &d,
                         const fragment<matrix_a, m, n, k, T, LayoutA> &a,
                         const fragment<matrix_b, m, n, k, T, LayoutB> &b,
                         const fragment<accumulator, m, n, k, Addend> &c)
{
    using detail::Element;
    static_assert(Element<T>::format == EMU_F16 || sizeof(Addend) + sizeof(Sum) == 8, "only halves add up in half");
    emu_mma({m, n, k, Element<T>::format, Element<Addend>::format, Element<Sum>::format, k == 8 ? 2 : 1},
            d.x, a.x, b.x, c.x, emu_here());
}

} // namespace nvcuda::wmma
// clang-format on
