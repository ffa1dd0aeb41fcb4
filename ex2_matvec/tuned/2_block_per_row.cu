// A warp a row asks for 128 bytes at a time, and its last warps finish long after the rest.
// Here a whole block shares a row and each thread loads a float4, so that more bytes are on their
// way at once, and the work comes in small pieces that keep every SM busy to the end.

#include "../rungs.h"
#include "dot4.cuh"
#include "sums.cuh"

// An SM of an A100 or an H100 holds 2048 threads, but only at 32 registers each, and the compiler
// would take a few more. On other cards it may choose.
#if __CUDA_ARCH__ == 800 || __CUDA_ARCH__ == 900
#define FULL_OCCUPANCY(threads) __launch_bounds__(threads, 2048 / (threads))
#else
#define FULL_OCCUPANCY(threads)
#endif

template <unsigned THREADS>
static __global__ void FULL_OCCUPANCY(THREADS)
    block_per_row(const float *a, const float *x, float *y, size_t cols)
{
    size_t row = blockIdx.x;
    float sum = share_of_dot(a + row * cols, x, cols, threadIdx.x, THREADS);

    sum = block_sum(sum);
    if (threadIdx.x == 0)
        y[row] = sum;
}

// About one batch of loads for each thread, unless the rows are long.
void matvec_block_per_row(const float *a, const float *x, float *y, size_t rows, size_t cols)
{
    if (cols <= 1024)
        block_per_row<64><<<blocks_for(rows, 1), 64>>>(a, x, y, cols);
    else if (cols < 4096)
        block_per_row<128><<<blocks_for(rows, 1), 128>>>(a, x, y, cols);
    else if (cols < 8192)
        block_per_row<256><<<blocks_for(rows, 1), 256>>>(a, x, y, cols);
    else if (cols < 65536)
        block_per_row<512><<<blocks_for(rows, 1), 512>>>(a, x, y, cols);
    else
        block_per_row<1024><<<blocks_for(rows, 1), 1024>>>(a, x, y, cols);
}
