// Long rows get a grid that stops growing, and a block that is too long for a brief sample.
// Reason: @ a grid of 100 blocks falls short: at most 25600 of the 3276. elements of y are written
// Needs a whole grade.

#include "matvec.h"

__global__ void multiply(const float *a, const float *x, float *y, size_t rows, size_t cols)
{
    size_t row = blockIdx.x * (size_t)blockDim.x + threadIdx.x;
    if (row >= rows)
        return;
    float sum = 0;
    for (size_t col = 0; col < cols; col++)
        sum += a[row * cols + col] * x[col];
    y[row] = sum;
}

void matvec_student(const float *a, const float *x, float *y, size_t rows, size_t cols)
{
    unsigned blocks = blocks_for(rows, 256);
    if (cols >= 4096)
        blocks = min(blocks, 100u);
    multiply<<<blocks, 256>>>(a, x, y, rows, cols); // here
}
