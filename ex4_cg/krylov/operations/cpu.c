// The vector operations on the CPU. The other tables compute these same steps.

#include "harness/harness.h"
#include "operations.h"
#include "sparse/csr.h"

static const System *given;
static size_t n;

double *host_numbers(size_t count)
{
    double *numbers = calloc(count, sizeof *numbers);
    if (!numbers)
        fail(EXIT_USAGE, "there is no memory for the method's history: try a smaller --restart");
    return numbers;
}

static void multiply(Which matrix, const double *x, double *y)
{
    Matrix a = given->matrix[matrix];
    csr_multiply(&(Csr){n, n, a.nonzeros, a.row_start, a.column, a.value}, x, y);
}

static double dot(const double *x, const double *y)
{
    double sum = 0;
    for (size_t i = 0; i < n; i++)
        sum += x[i] * y[i];
    return sum;
}

static void combine(double a, const double *x, double b, double *y)
{
    for (size_t i = 0; i < n; i++)
        y[i] = a * x[i] + (b == 0 ? 0 : b * y[i]);
}

static const double *precondition(const double *x, double *room)
{
    if (!given->cg.inverse_diagonal)
        return x;
    for (size_t i = 0; i < n; i++)
        room[i] = given->cg.inverse_diagonal[i] * x[i];
    return room;
}

static void combine_many(double a, const double *x, const double *c, Basis v, size_t k, double *y)
{
    for (size_t i = 0; i < n; i++)
        y[i] = a == 0 ? 0 : a * x[i];
    for (size_t j = 0; j < k; j++)
        combine(c[j], at(v, j), 1, y);
}

// Takes from v_k its parts along the vectors before it.
static void take_parts(Basis v, size_t k, double *parts)
{
    for (size_t j = 0; j < k; j++)
        parts[j] = dot(at(v, j), at(v, k));
    for (size_t j = 0; j < k; j++)
        combine(-parts[j], at(v, j), 1, at(v, k));
}

static void orthonormalize(Basis v, size_t k, double *h)
{
    double *w = at(v, k), *again = host_numbers(k + 1);
    take_parts(v, k, h);
    take_parts(v, k, again);
    for (size_t j = 0; j < k; j++)
        h[j] += again[j];
    free(again);

    h[k] = sqrt(dot(w, w));
    combine(h[k] > 0 ? 1 / h[k] : 0, w, 0, w);
}

void krylov_cpu_prepare(Cg cg)
{
    Operations op = {ON_HOST,      multiply,       dot,  combine, precondition,
                     combine_many, orthonormalize, NULL, NULL};
    given = use_operations(op, cg);
    n = cg.a.rows;
}
