// Mistakes with tensor cores, asynchronous copies and cuda::barrier.
#include <cooperative_groups/memcpy_async.h>
#include <cuda/pipeline>
#include <cuda_pipeline.h>
#include <mma.h>

#include "mistakes.h"

using namespace nvcuda::wmma;
namespace cg = cooperative_groups;

typedef fragment<matrix_a, 16, 16, 16, half, row_major> FragmentA;
typedef fragment<accumulator, 16, 16, 16, float> Sums;
typedef cuda::barrier<cuda::thread_scope_block> Barrier;

#define ZEROED(T, name, count)                                                                     \
    __shared__ T name[count];                                                                      \
    for (unsigned i = threadIdx.x; i < (count); i += blockDim.x)                                   \
        name[i] = 0;                                                                               \
    __syncthreads()

static __device__ unsigned ldmatrix(const void *row)
{
    unsigned pair;
    asm volatile("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];"
                 : "=r"(pair)
                 : "r"((unsigned)__cvta_generic_to_shared(row)));
    return pair;
}

// ---- Tensor cores ----

KERNEL_CASE(fragment_misaligned, 1, 32)
{
    ZEROED(half, tile, 512);
    FragmentA a;
    load_matrix_sync(a, tile + 4, 16); // fragment_misaligned: misaligned: tile\[4\] is 8 bytes past
}

// Each read is warned of just before the finding is printed, whose advice is formatted too.
KERNEL_CASE(after_warnings, 1, 32)
{
    __shared__ float junk[256];
    out[T] += junk[0];
    out[T] += junk[1];
    out[T] += junk[2];
    out[T] += junk[3];
    out[T] += junk[4];
    out[T] += junk[5];
    out[T] += junk[6];
    out[T] += junk[7];
    out[T] += junk[8];
    out[T] += junk[9];
    out[T] += junk[10];
    out[T] += junk[11];
    out[T] += junk[12];
    out[T] += junk[13];
    out[T] += junk[14];
    out[T] += junk[15];
    Sums sums;
    load_matrix_sync(sums, junk + 1, 16, mem_row_major); // after_warnings: junk\[1\] is 4 bytes
}

KERNEL_CASE(fragment_pitch, 1, 32)
{
    ZEROED(half, tile, 512);
    FragmentA a;
    load_matrix_sync(a, tile, 17); // fragment_pitch: dimension, 17, is no multiple of 8
}

KERNEL_CASE(fragment_past_end, 1, 32)
{
    Sums sums;
    fill_fragment(sums, 0);
    store_matrix_sync(out, sums, 16, mem_row_major); // fragment_past_end: out has 100 elements
}

KERNEL_CASE(fragment_by_thread, 1, 32)
{
    ZEROED(half, tile, 512);
    FragmentA a;
    load_matrix_sync(a, tile + T / 16 * 256, 16); // fragment_by_thread: different addresses
}

KERNEL_CASE(fragment_twice, 1, 64)
{
    __shared__ float tile[256];
    Sums sums;
    fill_fragment(sums, (float)T);
    store_matrix_sync(tile, sums, 16, mem_row_major); // fragment_twice: a race between warps
}

KERNEL_CASE(half_a_warp, 1, 16)
{
    ZEROED(half, tile, 256);
    FragmentA a;
    load_matrix_sync(a, tile, 16); // half_a_warp: not whole.* lane 16
}

KERNEL_CASE(mma_in_a_branch, 1, 32)
{
    float c = 0;
    if (T < 31)
        // mma_in_a_branch: not whole.* lane 31
        asm("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0, %0, %0, %0}, {0, 0}, {0}, "
            "{0.0, 0.0, 0f00000000, %0};"
            : "+f"(c));
}

KERNEL_CASE(row_misaligned, 1, 32)
{
    ZEROED(half, tile, 512);
    ldmatrix(tile + 12 * T); // row_misaligned: thread 1 .*ldmatrix is misaligned
}

KERNEL_CASE(row_not_shared, 1, 32)
{
    ldmatrix(in); // row_not_shared: needs an address in shared memory
}

// ---- Asynchronous copies ----

KERNEL_CASE(copy_not_awaited, 1, 32)
{
    __shared__ float tile[32];
    __pipeline_memcpy_async(&tile[T], &in[T], 4);
    __pipeline_commit();
    __syncthreads();
    out[T] = tile[T]; // copy_not_awaited: read tile\[0\].* not been waited for
}

KERNEL_CASE(copy_not_committed, 1, 32)
{
    __shared__ float tile[32];
    __pipeline_memcpy_async(&tile[T], &in[T], 4);
    __pipeline_wait_prior(0);
    __syncthreads();
    ldmatrix(tile + T % 8 * 4); // copy_not_committed: not been waited for
}

KERNEL_CASE(latest_group_left, 1, 32)
{
    __shared__ float tile[2][32];
    for (unsigned stage = 0; stage < 2; stage++) {
        __pipeline_memcpy_async(&tile[stage][T], &in[T], 4);
        __pipeline_commit();
    }
    __pipeline_wait_prior(1);
    out[T] = tile[0][T] + tile[1][T]; // latest_group_left: tile\[1\]\[0\].* not been waited for
}

KERNEL_CASE(wait_after_barrier, 1, 64)
{
    __shared__ float tile[64];
    __pipeline_memcpy_async(&tile[T], &in[T], 4);
    __pipeline_commit();
    __syncthreads();
    __pipeline_wait_prior(0);
    out[T] = tile[T / 32 * 5]; // wait_after_barrier: a race within a warp
}

KERNEL_CASE(copy_misaligned, 1, 1)
{
    __shared__ float tile[4];
    __pipeline_memcpy_async(tile, in + 1, 16); // copy_misaligned: source is misaligned: in\[1\]
}

KERNEL_CASE(copy_past_end, 1, 32)
{
    __shared__ float tile[128];
    cg::memcpy_async(cg::this_thread_block(), tile, in, 512); // copy_past_end: in has 100 elements
}

// ---- cuda::barrier and cuda::pipeline ----

#define BARRIER(expected)                                                                          \
    __shared__ Barrier barrier;                                                                    \
    if (T == 0)                                                                                    \
        init(&barrier, expected);                                                                  \
    __syncthreads()

KERNEL_CASE(arrival_is_no_wait, 1, 1)
{
    __shared__ float tile[4];
    BARRIER(1);
    cuda::memcpy_async(tile, in, sizeof tile, barrier);
    barrier.arrive();
    out[0] = tile[0]; // arrival_is_no_wait: not been waited for
}

KERNEL_CASE(store_after_arrival, 1, 64)
{
    ZEROED(float, tile, 64);
    BARRIER(64);
    auto token = barrier.arrive();
    tile[T] = 1;
    barrier.wait(std::move(token));
    out[T] = tile[63 - T]; // store_after_arrival: a race between warps
}

KERNEL_CASE(too_few_arrive, 1, 32)
{
    BARRIER(33);
    barrier.arrive_and_wait(); // too_few_arrive: never reach it
}

KERNEL_CASE(barrier_without_init, 1, 32)
{
    __shared__ Barrier barrier;
    barrier.arrive_and_wait(); // barrier_without_init: (not been initialised|nothing has written)
}

KERNEL_CASE(stage_not_acquired, 1, 64)
{
    __shared__ float tile[64];
    __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 1> state;
    auto pipe = cuda::make_pipeline(cg::this_thread_block(), &state);
    for (int round = 0; round < 2; round++) {
        cuda::memcpy_async(&tile[T], &in[T], 4, pipe); // stage_not_acquired: a race
        pipe.producer_commit();
        pipe.consumer_wait();
        out[T] = tile[0];
        pipe.consumer_release();
    }
}
