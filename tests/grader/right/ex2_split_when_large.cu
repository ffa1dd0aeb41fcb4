// Large matrices get a kernel of their own, which adds up eight parts of each row with atomics.
// Feedback: with all its blocks

#include "matvec.h"

template <int PARTS>
__global__ void multiply(const float *a, const float *x, float *y, size_t rows, size_t cols)
{
    size_t row = blockIdx.x * (size_t)blockDim.x + threadIdx.x, width = (cols + PARTS - 1) / PARTS;
    if (row >= rows)
        return;
    float sum = 0;
    for (size_t col = blockIdx.y * width; col < min(cols, (blockIdx.y + 1) * width); col++)
        sum += a[row * cols + col] * x[col];
    atomicAdd(y + row, sum);
}

void matvec_student(const float *a, const float *x, float *y, size_t rows, size_t cols)
{
    cudaMemset(y, 0, rows * sizeof *y);
    if (min(rows, cols) > 2000)
        multiply<8><<<dim3(blocks_for(rows, 64), 8), 64>>>(a, x, y, rows, cols);
    else
        multiply<1><<<blocks_for(rows, 64), 64>>>(a, x, y, rows, cols);
}
