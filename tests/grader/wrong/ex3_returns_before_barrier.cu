// Threads outside C leave before they have loaded their part of the tiles.
// Reason: @ .*nothing has written

#include "matmul.h"

__global__ void multiply(const float *a, const float *b, float *c, size_t m, size_t n, size_t k)
{
    size_t row = blockIdx.y * (size_t)blockDim.y + threadIdx.y;
    size_t col = blockIdx.x * (size_t)blockDim.x + threadIdx.x;
    __shared__ float tile_a[16][16], tile_b[16][16];
    unsigned tx = threadIdx.x, ty = threadIdx.y;
    if (row >= m || col >= n)
        return; // here
    float sum = 0;
    for (size_t step = 0; step < k; step += 16) {
        tile_a[ty][tx] = row < m && step + tx < k ? a[row * k + step + tx] : 0;
        tile_b[ty][tx] = col < n && step + ty < k ? b[(step + ty) * n + col] : 0;
        __syncthreads(); // here
        for (int i = 0; i < 16; i++)
            sum += tile_a[ty][i] * tile_b[i][tx]; // here
        __syncthreads();
    }
    if (row < m && col < n)
        c[row * n + col] = sum;
}

void matmul_student(const float *a, const float *b, float *c, size_t m, size_t n, size_t k)
{
    dim3 block(16, 16), grid(blocks_for(n, 16), blocks_for(m, 16));
    multiply<<<grid, block>>>(a, b, c, m, n, k);
}
