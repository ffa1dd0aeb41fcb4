// What the Hopper rungs share: the tiles that TMA writes and wgmma reads, the ring of stages that
// passes them from one to the other, and the place in C of each sum that a thread ends up with.
#pragma once

#include "../halves.cuh"
#include "dynamic_shared.cuh"
#include "ptx_hopper.cuh"
#include "schedule.cuh"
#include <cudaTypedefs.h>

// A block is three warpgroups. The first is the producer, which loads. Each of the others is a
// consumer, and computes 64 rows of C.
static const unsigned WARPGROUP = 128, CONSUMERS = 2, THREADS = (1 + CONSUMERS) * WARPGROUP;
static const unsigned WARPS_A_GROUP = 4;
static const unsigned BOX = 64, WGMMA_K = 16;
static const unsigned TILE_M = CONSUMERS * BOX, TILE_K = BOX;

// The shuffle changes nothing, but proves to the compiler that a warp's lanes agree. It can then
// work out wgmma's and TMA's operands once for the warp, in its uniform registers.
static __device__ inline unsigned warp_index()
{
    return __shfl_sync(0xffffffff, threadIdx.x / 32, 0);
}

// ---- Tiles ----

// What TMA copies at one go. It shuffles ("swizzles") each row's 16-byte pieces, so that a column
// is spread over all the banks, and wgmma undoes that as it reads.
struct __align__(1024) Box
{
    half at[BOX][BOX];
};

// The 16 columns of A, and the 16 rows of neighbouring boxes of B, that start at step i along k.
// A description counts its address in units of 16 bytes.
static __device__ inline uint64_t a_slice(const Box &box, unsigned i)
{
    return wgmma_tile(&box, 0) + i * sizeof(half) / 16;
}

static __device__ inline uint64_t b_slice(const Box *boxes, unsigned i)
{
    return wgmma_tile(boxes, sizeof(Box)) + i * BOX * sizeof(half) / 16;
}

// Describes a matrix to TMA, which copies `box_rows` rows of 128 bytes at a time. Whatever lies
// beyond the edges is read as zero, and not written.
template <typename T>
static CUtensorMap tensor_map(T *data, size_t rows, size_t cols, size_t pitch, unsigned box_rows)
{
    static PFN_cuTensorMapEncodeTiled_v12000 encode; // the driver's, found without linking to it
    if (!encode)
#if CUDART_VERSION >= 12050
        CUDA_CHECK(cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", (void **)&encode,
                                                    12000, cudaEnableDefault));
#else
        CUDA_CHECK(
            cudaGetDriverEntryPoint("cuTensorMapEncodeTiled", (void **)&encode, cudaEnableDefault));
#endif
    CUtensorMap map;
    auto type = sizeof(T) == 2 ? CU_TENSOR_MAP_DATA_TYPE_FLOAT16 : CU_TENSOR_MAP_DATA_TYPE_FLOAT32;
    cuuint64_t size[] = {cols, rows}, pitch_bytes[] = {pitch * sizeof(T)};
    cuuint32_t box[] = {128 / sizeof(T), box_rows}, every_element[] = {1, 1};
    LIBRARY_CHECK(encode(&map, type, 2, data, size, pitch_bytes, box, every_element,
                         CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_128B,
                         CU_TENSOR_MAP_L2_PROMOTION_L2_128B, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE));
    return map;
}

// The padding counts as part of the matrix: TMA is slower on a box that crosses an edge.
static inline CUtensorMap tensor_map(HalfMatrix matrix)
{
    return tensor_map(matrix.data, matrix.padded_rows, matrix.pitch, matrix.pitch, BOX);
}

// ---- The ring ----

// The producer fills the stages in turn and the consumers empty them in turn, each counting its own
// turns. Nobody waits for anybody, unless the ring is full or empty. Where a cluster of blocks
// fills its rings together, a stage is free only when every one of them has read it.
template <typename Stage, unsigned STAGES, unsigned CLUSTER>
struct Ring {
    Stage stages[STAGES];
    Barrier full[STAGES], empty[STAGES];

    // For every thread, once.
    __device__ void open()
    {
        if (threadIdx.x < STAGES) {
            barrier_init(&full[threadIdx.x], 1);
            barrier_init(&empty[threadIdx.x], CLUSTER * (blockDim.x - WARPGROUP) / 32);
        }
        CLUSTER > 1 ? cluster_sync() : __syncthreads();
    }

    // For the producer. Its copies report to `arrival(turn)`.
    __device__ Stage &to_fill(unsigned turn)
    {
        barrier_wait(&empty[turn % STAGES], (turn / STAGES + 1) % 2); // on the first lap, no wait
        barrier_expect(arrival(turn), sizeof(Stage));
        return stages[turn % STAGES];
    }

    __device__ Barrier *arrival(unsigned turn)
    {
        return &full[turn % STAGES];
    }

    // For the consumers.
    __device__ const Stage &to_read(unsigned turn)
    {
        barrier_wait(arrival(turn), turn / STAGES % 2);
        return stages[turn % STAGES];
    }

    __device__ void release(unsigned turn)
    {
        if (threadIdx.x % 32 < CLUSTER)
            barrier_arrive(&empty[turn % STAGES], threadIdx.x % 32);
    }
};

// ---- The sums ----

// A warp holds 16 rows. Of every 8 columns a thread has two, in one row and in the row 8 below.
static __device__ inline unsigned sum_row(unsigned i)
{
    return (threadIdx.x - WARPGROUP) / 32 * 16 + threadIdx.x % 32 / 4 + i / 2 % 2 * 8;
}

static __device__ inline unsigned sum_col(unsigned i)
{
    return i / 4 * 8 + threadIdx.x % 4 * 2 + i % 2;
}

// Stores the pairs i and i + 4, which lie 8 columns apart. Neighbouring lanes swap one pair first,
// so that each has four sums side by side.
static __device__ inline void store_pairs(const float *sum, unsigned i, Window out, unsigned top)
{
    bool odd = threadIdx.x % 2;
    float x = __shfl_xor_sync(0xffffffff, odd ? sum[i] : sum[i + 4], 1);
    float y = __shfl_xor_sync(0xffffffff, odd ? sum[i + 1] : sum[i + 5], 1);
    out.store4(top + sum_row(i), odd ? sum_col(i + 4) - 2 : sum_col(i),
               odd ? float4{x, y, sum[i + 4], sum[i + 5]} : float4{sum[i], sum[i + 1], x, y});
}

// The block's rows start at row `top` of the window.
template <unsigned SUMS>
static __device__ void store_sums(const float (&sum)[SUMS], Window out, unsigned top)
{
    if (out.pitch % 4 == 0) {
#pragma unroll
        for (unsigned i = 0; i < SUMS; i += 8) {
            store_pairs(sum, i, out, top);
            store_pairs(sum, i + 2, out, top);
        }
    } else {
#pragma unroll
        for (unsigned i = 0; i < SUMS; i++)
            out.store(top + sum_row(i), sum_col(i), sum[i]);
    }
}
