// The vector operations from NVIDIA's libraries. Gram-Schmidt is four calls of cublasDgemv, with
// every number left on the device, and results reach the host through mapped memory, as ours do.
// Needs cuSPARSE

#include "../../solver/device/cusparse_product.cuh"
#include "harness/cublas_handle.h"
#include "operations.h"
#include "pythagoras.cuh"
#include <initializer_list>

static const double ONE = 1, MINUS_ONE = -1, ZERO = 0;

static const System *given;
static int n;
static cublasHandle_t blas;
static CusparseProduct products[2];
static double *first_dots, *second_dots, *factors; // on the device

static void multiply(Which matrix, const double *x, double *y)
{
    products[matrix].multiply(x, y);
}

// ---- Dots and combinations ----

static void scalars_are_on(cublasPointerMode_t place)
{
    LIBRARY_CHECK(cublasSetPointerMode(blas, place));
}

static __global__ void send_number(const double *number, volatile double *on_host)
{
    *on_host = *number;
}

static double dot(const double *x, const double *y)
{
    scalars_are_on(CUBLAS_POINTER_MODE_DEVICE);
    LIBRARY_CHECK(cublasDdot(blas, n, x, 1, y, 1, first_dots));
    scalars_are_on(CUBLAS_POINTER_MODE_HOST);
    send_number<<<1, 1>>>(first_dots, mapped_expect(1));
    return mapped_take(0);
}

// With b neither 0 nor 1, two passes are quicker than the one that cublasDgeam would make.
static void combine(double a, const double *x, double b, double *y)
{
    if (b == 0) {
        LIBRARY_CHECK(cublasDgeam(blas, CUBLAS_OP_N, CUBLAS_OP_N, n, 1, &a, x, n, &b, y, n, y, n));
        return;
    }
    if (b != 1)
        LIBRARY_CHECK(cublasDscal(blas, n, &b, y, 1));
    LIBRARY_CHECK(cublasDaxpy(blas, n, &a, x, 1, y, 1));
}

static const double *precondition(const double *x, double *room)
{
    const double *inverse_diagonal = given->cg.inverse_diagonal;
    if (!inverse_diagonal)
        return x;
    LIBRARY_CHECK(cublasDdgmm(blas, CUBLAS_SIDE_LEFT, n, 1, x, n, inverse_diagonal, 1, room, n));
    return room;
}

// y = a V c + b y, where the columns of V are the first k vectors.
static void add_vectors(const double *a, Basis v, size_t k, const double *c, const double *b,
                        double *y)
{
    if (k == 0) // cublasDgemv would do nothing
        LIBRARY_CHECK(cublasDscal(blas, n, b, y, 1));
    else
        LIBRARY_CHECK(
            cublasDgemv(blas, CUBLAS_OP_N, n, (int)k, a, v.first, (int)v.stride, c, 1, b, y, 1));
}

static void combine_many(double a, const double *x, const double *c, Basis v, size_t k, double *y)
{
    if (k == 0) {
        combine(a, x, 0, y);
        return;
    }
    if (a != 0 && x != y) // cublasDgemv works only in place
        LIBRARY_CHECK(cublasDcopy(blas, n, x, 1, y, 1));
    CUDA_CHECK(cudaMemcpyAsync(first_dots, c, k * sizeof *c, cudaMemcpyHostToDevice));
    add_vectors(&ONE, v, k, first_dots, &a, y);
}

// ---- Gram-Schmidt ----

// dots = Vᵀ y
static void find_dots(Basis v, size_t k, const double *y, double *dots)
{
    LIBRARY_CHECK(cublasDgemv(blas, CUBLAS_OP_T, n, (int)k, &ONE, v.first, (int)v.stride, y, 1,
                              &ZERO, dots, 1));
}

// Sends h to the host, and leaves the factors with which the last subtraction divides by h[k].
static __global__ void send_h(const double *first, const double *second, size_t k,
                              volatile double *h, double *factors)
{
    double length = length_without_parts(k, [&](size_t j) { return second[j]; });
    for (size_t j = threadIdx.x; j <= k; j += blockDim.x)
        h[j] = j < k ? first[j] + second[j] : length;
    if (threadIdx.x < 2)
        factors[threadIdx.x] = threadIdx.x == 0 ? -reciprocal(length) : reciprocal(length);
}

static void orthonormalize(Basis v, size_t k, double *h)
{
    double *w = at(v, k);
    if (k > 0) {
        find_dots(v, k, w, first_dots);
        add_vectors(&MINUS_ONE, v, k, first_dots, &ONE, w);
    }
    find_dots(v, k + 1, w, second_dots);
    send_h<<<1, 32>>>(first_dots, second_dots, k, mapped_expect(k + 1), factors);

    scalars_are_on(CUBLAS_POINTER_MODE_DEVICE);
    add_vectors(&factors[0], v, k, second_dots, &factors[1], w);
    scalars_are_on(CUBLAS_POINTER_MODE_HOST);
    for (size_t j = 0; j <= k; j++)
        h[j] = mapped_take(j);
}

static void setup(void)
{
    for (Which matrix : {A, A_TRANSPOSED})
        if (given->matrix[matrix].rows) {
            products[matrix].use_csr(given->matrix[matrix]);
            products[matrix].preprocess();
        }
}

static void release(void)
{
    for (CusparseProduct &product : products)
        product.destroy();
    mapped_close();
}

void krylov_library_prepare(Cg cg)
{
    Operations op = {ON_DEVICE,    multiply,       dot,   combine, precondition,
                     combine_many, orthonormalize, setup, release};
    given = use_operations(op, cg);
    n = (int)cg.a.rows;
    blas = cublas_handle();
    first_dots = (double *)workspace(given->most_vectors * sizeof(double));
    second_dots = (double *)workspace(given->most_vectors * sizeof(double));
    factors = (double *)workspace(2 * sizeof(double));
    mapped_open(given->most_vectors);
    for (CusparseProduct &product : products)
        product.create(nullptr, n, cg.p, cg.q);
}
