// The second pass adds up 1024 partial sums at most, which is too few past 2^22 elements.
// Reason: dot_student at n = 4194309: result.* should be
// Needs a whole grade.

#include "cg.h"

const size_t PIECE = 4096;

__global__ void sum_pieces(const double *x, const double *y, double *partial, size_t n)
{
    double sum = 0;
    for (size_t i = blockIdx.x * PIECE; i < min((blockIdx.x + 1) * PIECE, n); i++)
        sum += x[i] * y[i];
    partial[blockIdx.x] = sum;
}

__global__ void add_up(const double *partial, double *result, unsigned count)
{
    double sum = 0;
    for (unsigned i = 0; i < min(count, 1024u); i++)
        sum += partial[i];
    *result = sum;
}

void dot_student(const double *x, const double *y, double *result, size_t n)
{
    double *partial;
    unsigned pieces = blocks_for(n, PIECE);
    CUDA_CHECK(cudaMalloc((void **)&partial, pieces * sizeof(double)));
    sum_pieces<<<pieces, 1>>>(x, y, partial, n);
    add_up<<<1, 1>>>(partial, result, pieces);
    CUDA_CHECK(cudaFree(partial));
}
