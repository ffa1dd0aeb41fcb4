// The CG of reference.c, with Jacobi, dense storage, a history and OpenMP.

#include "task.h"

enum {
    THREADED_ROWS = 4096, // with fewer, waking the threads takes longer than the work
    CHUNKS = 256,
};

static bool threaded;

// y = A x
static void multiply(Matrix a, const double *x, double *y)
{
#pragma omp parallel for if (threaded)
    for (size_t row = 0; row < a.rows; row++) {
        double sum = 0;
        if (a.dense)
            for (size_t col = 0; col < a.rows; col++)
                sum += a.dense[row * a.rows + col] * x[col];
        else
            for (int j = a.row_start[row]; j < a.row_start[row + 1]; j++)
                sum += a.value[j] * x[a.column[j]];
        y[row] = sum;
    }
}

// Summed in fixed chunks, so that the rounding does not depend on the threads.
static double dot(const double *x, const double *y, size_t n)
{
    double partial[CHUNKS], total = 0;
    size_t chunks = threaded ? CHUNKS : 1;
#pragma omp parallel for if (threaded)
    for (size_t chunk = 0; chunk < chunks; chunk++) {
        double sum = 0;
        for (size_t i = n * chunk / chunks, end = n * (chunk + 1) / chunks; i < end; i++)
            sum += x[i] * y[i];
        partial[chunk] = sum;
    }
    for (size_t chunk = 0; chunk < chunks; chunk++)
        total += partial[chunk];
    return total;
}

// y = a x + b y
static void combine(double a, const double *x, double b, double *y, size_t n)
{
#pragma omp parallel for if (threaded)
    for (size_t i = 0; i < n; i++)
        y[i] = a * x[i] + b * y[i];
}

// Returns z = M⁻¹ r, which without a preconditioner is r itself.
static const double *precondition(Cg cg)
{
    if (!cg.inverse_diagonal)
        return cg.r;
#pragma omp parallel for if (threaded)
    for (size_t i = 0; i < cg.a.rows; i++)
        cg.z[i] = cg.inverse_diagonal[i] * cg.r[i];
    return cg.z;
}

static void conjugate_gradients(Cg cg)
{
    size_t n = cg.a.rows, k = 0;
    double *x = cg.x, *r = cg.r, *p = cg.p, *q = cg.q;

    for (size_t i = 0; i < n; i++) {
        x[i] = p[i] = 0;
        r[i] = cg.b[i];
    }
    double rr = dot(r, r, n), old_rz = 0;

    while (goes_on(&cg, k, rr)) {
        const double *z = precondition(cg);
        double rz = z == r ? rr : dot(r, z, n);
        double beta = k == 0 ? 0 : rz / old_rz;
        combine(1, z, beta, p, n); // the next direction: p = z + beta p

        multiply(cg.a, p, q);
        double pq = dot(p, q, n);
        if (!(pq > 0)) // A is not positive definite
            break;

        double alpha = rz / pq;      // how far to go along p
        combine(alpha, p, 1, x, n);  // x += alpha p
        combine(-alpha, q, 1, r, n); // r -= alpha q
        rr = dot(r, r, n);

        old_rz = rz;
        if (cg.history)
            cg.history[k] = rr;
        k++;
    }
    *cg.outcome = (Outcome){k, rr};
}

void cg_cpu_options(Cg cg)
{
    threaded = false;
    conjugate_gradients(cg);
}

void cg_cpu_threads(Cg cg)
{
    threaded = cg.a.rows >= THREADED_ROWS;
    conjugate_gradients(cg);
}
