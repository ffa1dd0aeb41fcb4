// The vector operations as plain kernels: a thread for every row, and a launch for every step.

#include "../../solver/entries.cuh"
#include "entrywise.cuh"
#include <vector>

constexpr unsigned MOST_PIECES = 128; // into which a dot product is cut

static unsigned pieces;
static double *partial, *numbers; // on the device; `numbers` has room for two rounds of dots

static __global__ void product(Matrix a, const double *x, double *y)
{
    size_t i = blockIdx.x * (size_t)blockDim.x + threadIdx.x;
    if (i < a.rows)
        y[i] = row_times(a, i, x);
}

// Block (j, piece) finds one piece of v_j·y.
static __global__ void partial_dots(Basis v, const double *y, double *partial, size_t n)
{
    __shared__ double sums[1024]; // no block has more threads
    const double *x = v.first + blockIdx.x * v.stride;
    double sum = 0;
    for (size_t i = blockIdx.y * blockDim.x + threadIdx.x; i < n; i += gridDim.y * blockDim.x)
        sum += x[i] * y[i];

    sums[threadIdx.x] = sum;
    for (unsigned left = blockDim.x; left > 1; left = (left + 1) / 2) {
        __syncthreads();
        if (threadIdx.x < left / 2) // fold the upper half onto the lower
            sums[threadIdx.x] += sums[threadIdx.x + (left + 1) / 2];
    }
    if (threadIdx.x == 0)
        partial[blockIdx.y * (size_t)gridDim.x + blockIdx.x] = sums[0];
}

static __global__ void add_pieces(const double *partial, unsigned pieces, double *dots, size_t k)
{
    size_t j = blockIdx.x * (size_t)blockDim.x + threadIdx.x;
    if (j >= k)
        return;
    double sum = 0;
    for (unsigned piece = 0; piece < pieces; piece++)
        sum += partial[piece * k + j];
    dots[j] = sum;
}

// y = a x + b (c[0] v_0 + … + c[k-1] v_k-1)
static __global__ void add_vectors(double a, const double *x, double b, const double *c, Basis v,
                                   size_t k, double *y, size_t n)
{
    size_t i = blockIdx.x * (size_t)blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    double sum = 0;
    for (size_t j = 0; j < k; j++)
        sum += c[j] * v.first[j * v.stride + i];
    y[i] = (a == 0 ? 0 : a * x[i]) + b * sum;
}

static void multiply(Which matrix, const double *x, double *y)
{
    product<<<blocks, threads>>>(given->matrix[matrix], x, y);
}

// dots[j] = v_j·y, for the first k vectors, in two launches however many they are.
static void find_dots(Basis v, size_t k, const double *y, double *dots)
{
    partial_dots<<<dim3((unsigned)k, pieces), threads>>>(v, y, partial, n);
    add_pieces<<<blocks_for(k, threads), threads>>>(partial, pieces, dots, k);
}

static double dot(const double *x, const double *y)
{
    double sum = 0;
    find_dots(Basis{(double *)x, 0}, 1, y, numbers);
    CUDA_CHECK(cudaMemcpy(&sum, numbers, sizeof sum, cudaMemcpyDeviceToHost));
    return sum;
}

static void combine_many(double a, const double *x, const double *c, Basis v, size_t k, double *y)
{
    CUDA_CHECK(cudaMemcpy(numbers, c, k * sizeof *c, cudaMemcpyHostToDevice));
    add_vectors<<<blocks, threads>>>(a, x, 1, numbers, v, k, y, n);
}

static void orthonormalize(Basis v, size_t k, double *h)
{
    double *w = at(v, k);
    for (size_t round = 0; round < 2 && k > 0; round++) {
        find_dots(v, k, w, &numbers[round * k]);
        add_vectors<<<blocks, threads>>>(1, w, -1, &numbers[round * k], v, k, w, n);
    }
    find_dots(Basis{w, 0}, 1, w, &numbers[2 * k]);

    std::vector<double> dots(2 * k + 1);
    CUDA_CHECK(cudaMemcpy(dots.data(), numbers, dots.size() * sizeof *h, cudaMemcpyDeviceToHost));
    for (size_t j = 0; j < k; j++)
        h[j] = dots[j] + dots[k + j];
    h[k] = sqrt(dots[2 * k]);
    combine(h[k] > 0 ? 1 / h[k] : 0, w, 0, w);
}

void krylov_multi_block_prepare(Cg cg)
{
    Operations op = {ON_DEVICE,    multiply,       dot,     combine, precondition,
                     combine_many, orthonormalize, nullptr, nullptr};
    given = use_operations(op, cg);
    n = cg.a.rows;
    threads = block_size;
    blocks = blocks_for(n, threads);
    pieces = blocks < MOST_PIECES ? blocks : MOST_PIECES;
    partial = (double *)workspace(pieces * given->most_vectors * sizeof *partial);
    numbers = (double *)workspace(2 * given->most_vectors * sizeof *numbers);
}
