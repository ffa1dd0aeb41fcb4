// Instructions that CUDA C has no words for, each in a small wrapper. PTX is NVIDIA's assembly
// language; its manual has a section under each instruction's name. Hopper's own are in
// ptx_hopper.cuh.
#pragma once

#include <stdint.h>

#define PTX static __device__ __forceinline__

// Turing's mma.sync takes 8 of the 16 terms at a time. It has no cp.async, and loads and stores.
#if __CUDA_ARCH__ >= 800
static const unsigned MMA_PARTS = 1;
static const bool COPIES_ARE_ASYNC = true;
#else
static const unsigned MMA_PARTS = 2;
static const bool COPIES_ARE_ASYNC = false;
#endif

// PTX addresses shared memory by a 32-bit offset.
PTX uint32_t shared_address(const void *pointer)
{
    return (uint32_t)__cvta_generic_to_shared(pointer);
}

// ---- ldmatrix: a warp loads four 8 × 8 matrices of fp16, and each lane names one row of one ----

PTX void ldmatrix(uint32_t (&to)[4], const void *row)
{
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])
                 : "r"(shared_address(row)));
}

PTX void ldmatrix_transposed(uint32_t (&to)[4], const void *row)
{
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])
                 : "r"(shared_address(row)));
}

// ---- mma.sync: a warp adds 16 × 16 of A times 16 × 8 of B to its sums, all in registers ----

PTX void mma_part(float (&sum)[4], const uint32_t *a, const uint32_t *b, unsigned part)
{
    a += 2 * part, b += part;
#if __CUDA_ARCH__ >= 800
    asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32"
        " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
        : "+f"(sum[0]), "+f"(sum[1]), "+f"(sum[2]), "+f"(sum[3])
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
#else
    asm("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32"
        " {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
        : "+f"(sum[0]), "+f"(sum[1]), "+f"(sum[2]), "+f"(sum[3])
        : "r"(a[0]), "r"(a[1]), "r"(b[0]));
#endif
}

PTX void mma_sync(float (&sum)[4], const uint32_t *a, const uint32_t *b)
{
    for (unsigned part = 0; part < MMA_PARTS; part++)
        mma_part(sum, a, b, part);
}

// ---- cp.async: a copy from global to shared memory that the thread does not wait for ----

// Copies 16 bytes, or stores zeros if they are not `inside`.
PTX void copy_async(void *to, const void *from, bool inside)
{
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(shared_address(to)),
                 "l"(from), "r"(inside ? 16 : 0));
#else
    *(uint4 *)to = inside ? __ldg((const uint4 *)from) : uint4{};
#endif
}

// Closes a group of copies.
PTX void copies_commit()
{
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.commit_group;");
#endif
}

// Waits until no more than this thread's latest GROUPS are still on their way.
template <int GROUPS>
PTX void copies_wait()
{
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.wait_group %0;" ::"n"(GROUPS) : "memory");
#endif
}
