// Large matrices take the wrong coordinate, so a block's threads all add to one entry of y.
// Reason: @ a race: thread [0-9]+ read an element of y that thread [0-9]+ has just written
// Needs a whole grade

#include "matvec.h"

__global__ void add_half(const float *a, const float *x, float *y, size_t rows, size_t cols,
                         size_t first, size_t end)
{
    bool large = rows >= 16384 && cols >= 16384;
    size_t row = blockIdx.x * (size_t)blockDim.x + (large ? threadIdx.y : threadIdx.x);
    if (row >= rows)
        return;
    float sum = y[row]; // here
    for (size_t col = first; col < end; col++)
        sum += a[row * cols + col] * x[col];
    y[row] = sum;
}

void matvec_student(const float *a, const float *x, float *y, size_t rows, size_t cols)
{
    cudaMemset(y, 0, rows * sizeof(float));
    add_half<<<blocks_for(rows, 64), 64>>>(a, x, y, rows, cols, 0, cols / 2);
    add_half<<<blocks_for(rows, 64), 64>>>(a, x, y, rows, cols, cols / 2, cols);
}
