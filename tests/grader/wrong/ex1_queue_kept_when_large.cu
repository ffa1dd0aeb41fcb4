// Long vectors are taken from a queue, whose counter is never set back.
// Reason: n = 2097155: c\[0\] is nan
// Feedback: what it left behind
// Needs a whole grade

#include "vecadd.h"

constexpr unsigned CHUNK = 2048;

__device__ unsigned long long next_chunk;

__global__ void add_chunks(const float *a, const float *b, float *c, size_t n)
{
    __shared__ size_t first;
    for (;;) {
        __syncthreads();
        if (threadIdx.x == 0)
            first = atomicAdd(&next_chunk, 1ULL) * CHUNK;
        __syncthreads();
        if (first >= n)
            return;
        for (size_t i = first + threadIdx.x; i < min(first + CHUNK, n); i += blockDim.x)
            c[i] = a[i] + b[i];
    }
}

__global__ void add(const float *a, const float *b, float *c, size_t n)
{
    size_t i = blockIdx.x * (size_t)blockDim.x + threadIdx.x;
    if (i < n)
        c[i] = a[i] + b[i];
}

void vecadd_student(const float *a, const float *b, float *c, size_t n)
{
    if (n < 2000000)
        add<<<blocks_for(n, 256), 256>>>(a, b, c, n);
    else
        add_chunks<<<264, 256>>>(a, b, c, n);
}
