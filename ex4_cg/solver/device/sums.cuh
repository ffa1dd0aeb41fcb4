// Sums over a warp, a block and a grid.
//
// They add in a fixed order, where atomicAdd would not. So each run gives the same bits, and so
// does each block, which lets all of them decide alike when to stop.
#pragma once

#include "warp.h"

// These kernels work in groups of 32 lanes, and call each a warp. A wider one holds two of them.
constexpr unsigned WARP = MIN_WARP_SIZE;
constexpr unsigned THREADS = 512, WARPS = THREADS / WARP; // in a block of any tuned rung

// A lane starts so many loads before it waits for the first: a warp then covers a large card's SMs.
constexpr unsigned LOADS_AT_ONCE = 5;

static inline __device__ size_t thread_in_grid()
{
    return blockIdx.x * (size_t)THREADS + threadIdx.x;
}

static inline __device__ size_t threads_in_grid()
{
    return gridDim.x * (size_t)THREADS;
}

// The lanes of this thread's group.
static inline __device__ LaneMask my_lanes()
{
    return (LaneMask)0xffffffff << threadIdx.x % WARP_SIZE / WARP * WARP;
}

// The sum over each run of so many neighbouring lanes. Every one of them gets it.
static inline __device__ double warp_sum(double mine, int lanes = WARP)
{
    for (int distance = lanes / 2; distance > 0; distance /= 2)
        mine += __shfl_xor_sync(my_lanes(), mine, distance);
    return mine;
}

// A warp adds up an array.
static inline __device__ double warp_total(const double *numbers, unsigned count)
{
    unsigned lane = threadIdx.x % WARP;
    if (count <= WARP)
        return warp_sum(lane < count ? numbers[lane] : 0);
    double sum = 0;
#pragma unroll 1
    for (unsigned first = lane; first < count; first += LOADS_AT_ONCE * WARP)
#pragma unroll
        for (unsigned j = 0; j < LOADS_AT_ONCE; j++)
            sum += first + j * WARP < count ? numbers[first + j * WARP] : 0;
    return warp_sum(sum);
}

// N sums over the block at once. Warp s gets sum s, and the other warps nothing.
template <unsigned N>
static __device__ double block_sums(const double (&mine)[N])
{
    __shared__ double table[N][THREADS];
    for (unsigned s = 0; s < N; s++)
        table[s][threadIdx.x] = mine[s];
    __syncthreads();
    unsigned warp = threadIdx.x / WARP;
    if (warp >= N)
        return 0;

    double part[4] = {}; // so that an addition need not wait for the one before
#pragma unroll
    for (unsigned i = 0; i < WARPS; i++)
        part[i % 4] += table[warp][i * WARP + threadIdx.x % WARP];
    return warp_sum((part[0] + part[1]) + (part[2] + part[3]));
}

// The first half of N sums over the grid. `partial` has room for N numbers from each block.
template <unsigned N>
static __device__ void publish_sums(const double (&mine)[N], double *partial)
{
    double sum = block_sums(mine);
    unsigned warp = threadIdx.x / WARP;
    if (warp < N && threadIdx.x % WARP == 0)
        partial[warp * gridDim.x + blockIdx.x] = sum;
}

// The second half, once all blocks have published: each of them adds up all the partial sums. That
// is quicker than waiting again for one block to do it.
template <unsigned N>
static __device__ void collect_sums(const double *partial, double (&total)[N])
{
    __shared__ double of_grid[N];
    unsigned warp = threadIdx.x / WARP;
    if (warp < N) {
        double sum = warp_total(&partial[warp * gridDim.x], gridDim.x);
        if (threadIdx.x % WARP == 0)
            of_grid[warp] = sum;
    }
    __syncthreads();
    for (unsigned s = 0; s < N; s++)
        total[s] = of_grid[s];
}
