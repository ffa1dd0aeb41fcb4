// Rounding the inputs to fp16, which is the set-up of every fp16 row.
// Needs NVIDIA.

#include "halves.cuh"
#include "rungs.h"

static const unsigned THREADS = 256, TILE = 64;

HalfMatrix half_a, half_b;

HalfMatrix half_matrix(size_t rows, size_t cols)
{
    size_t padded_rows = (rows + TILE - 1) / TILE * TILE, pitch = (cols + TILE - 1) / TILE * TILE;
    half *data = (half *)workspace(padded_rows * pitch * sizeof(half));
    if (data && padded_rows > rows)
        CUDA_CHECK(cudaMemset(data + rows * pitch, 0, (padded_rows - rows) * pitch * sizeof(half)));
    return {data, rows, cols, padded_rows, pitch};
}

static __global__ void round_to_half(const float *from, HalfMatrix to)
{
    size_t row = blockIdx.x;
#pragma unroll 4
    for (size_t col = threadIdx.x; col < to.pitch; col += THREADS)
        to.data[row * to.pitch + col] = __float2half(col < to.cols ? from[row * to.cols + col] : 0);
}

void matmul_halves_prepare(const float *, const float *, float *, size_t m, size_t n, size_t k)
{
    half_a = half_matrix(m, k);
    half_b = half_matrix(k, n);
}

void matmul_halves_setup(const float *a, const float *b, float *, size_t m, size_t, size_t k)
{
    round_to_half<<<blocks_for(m, 1), THREADS>>>(a, half_a);
    round_to_half<<<blocks_for(k, 1), THREADS>>>(b, half_b);
}
