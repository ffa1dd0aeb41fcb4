// The operations that are too simple to tune, which multi-block and fused share.
#pragma once

#include "gpu.h"
#include "operations.h"

static const System *given;
static size_t n;
static unsigned blocks, threads; // with a thread for every row

// y = a x + b y
static __global__ void combine_entries(double a, const double *x, double b, double *y, size_t n)
{
    size_t i = blockIdx.x * (size_t)blockDim.x + threadIdx.x;
    if (i < n)
        y[i] = a * x[i] + (b == 0 ? 0 : b * y[i]);
}

// z = M⁻¹ r
static __global__ void jacobi(const double *inverse_diagonal, const double *r, double *z, size_t n)
{
    size_t i = blockIdx.x * (size_t)blockDim.x + threadIdx.x;
    if (i < n)
        z[i] = inverse_diagonal[i] * r[i];
}

static void combine(double a, const double *x, double b, double *y)
{
    combine_entries<<<blocks, threads>>>(a, x, b, y, n);
}

static const double *precondition(const double *x, double *room)
{
    if (!given->cg.inverse_diagonal)
        return x;
    jacobi<<<blocks, threads>>>(given->cg.inverse_diagonal, x, room, n);
    return room;
}
