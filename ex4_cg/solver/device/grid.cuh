// What the tuned rungs share: the size of a grid, a product from CSR, and the record of a solve.
#pragma once

#include "../entries.cuh"
#include "gpu.h"
#include "sums.cuh"

// The dot products of an iteration, in the order that arrays of sums have them.
enum { RR, RZ, PQ, ZQ, QMQ, SUM_COUNT };

// For each multiprocessor. More would push each other's rows of CSR out of its L1 cache.
constexpr int MOST_BLOCKS = 2;

// Enough blocks for `wanted` threads, but no more than the card can run at once.
template <typename Kernel>
static unsigned resident_blocks(Kernel kernel, size_t wanted)
{
    int each = 0;
    CUDA_CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, kernel, THREADS, 0));
    unsigned most = (unsigned)min(each, MOST_BLOCKS) * multiprocessor_count();
    return min(blocks_for(wanted, THREADS), most);
}

// Declines the problem if not.
static inline bool can_cooperate(void)
{
    bool can = card_attribute(cudaDevAttrCooperativeLaunch);
    if (!can)
        decline("this card or its driver has no cooperative launches");
    return can;
}

// kernel<<<blocks, THREADS, shared_bytes>>>(arguments), but with all the blocks running at once.
template <typename... Arguments>
static void launch_cooperative(void (*kernel)(Arguments...), unsigned blocks, size_t shared_bytes,
                               Arguments... arguments)
{
    void *addresses[] = {&arguments...};
    CUDA_CHECK(
        cudaLaunchCooperativeKernel((void *)kernel, blocks, THREADS, addresses, shared_bytes));
}

// The grid forms A p, and hands each entry to take(row, entry). A sparse row has one thread, and a
// dense row a whole warp.
template <typename Take>
static __device__ void multiply(const Matrix &a, const double *p, Take take)
{
    if (!a.dense) {
        for (size_t row = thread_in_grid(); row < a.rows; row += threads_in_grid())
            take(row, row_times(a, row, p));
        return;
    }
    unsigned lane = threadIdx.x % WARP;
    for (size_t row = thread_in_grid() / WARP; row < a.rows; row += threads_in_grid() / WARP) {
        double sum = 0;
#pragma unroll 8
        for (size_t col = lane; col < a.rows; col += WARP)
            sum += a.dense[row * a.rows + col] * p[col];
        sum = warp_sum(sum);
        if (lane == 0)
            take(row, sum);
    }
}

static inline size_t threads_to_multiply(const Matrix &a)
{
    return a.dense ? a.rows * WARP : a.rows;
}

// x = 0, r = b and p = z. Adds this thread's share to r·r and r·z.
static inline __device__ void start(const Cg &cg, double *sums)
{
    for (size_t i = thread_in_grid(); i < cg.a.rows; i += threads_in_grid()) {
        double r = cg.b[i], z = precondition(cg, i, r);
        cg.x[i] = 0;
        cg.r[i] = r;
        cg.p[i] = z;
        sums[RR] += r * r;
        sums[RZ] += r * z;
    }
}

// Notes r·r after k iterations. One thread does it for all.
static inline __device__ void record(const Cg &cg, size_t k, double rr)
{
    if (thread_in_grid() != 0)
        return;
    *cg.outcome = Outcome{k, rr};
    if (cg.history && k > 0)
        cg.history[k - 1] = rr;
}
