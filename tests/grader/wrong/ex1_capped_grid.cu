// The grid is capped at an old card's limit, and no thread strides on.
// Reason: n = 16777219: @ a grid of 65535 blocks falls short
// Feedback: Launch enough blocks

#include "vecadd.h"

__global__ void add(const float *a, const float *b, float *c, size_t n)
{
    size_t i = blockIdx.x * (size_t)blockDim.x + threadIdx.x;
    if (i < n)
        c[i] = a[i] + b[i];
}

void vecadd_student(const float *a, const float *b, float *c, size_t n)
{
    add<<<min(blocks_for(n, 256), 65535u), 256>>>(a, b, c, n); // here
}
