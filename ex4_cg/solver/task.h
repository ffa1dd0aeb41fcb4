// What every solver of A x = b is given, and what it gives back.
#pragma once

#include "linkage.h"
#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
#define HOST_AND_DEVICE __host__ __device__
#else
#define HOST_AND_DEVICE
#endif

BEGIN_C

// A square matrix. In CSR, row i holds value[j] in column[j], for row_start[i] <= j <
// row_start[i + 1]. Under --storage dense, `dense` holds every entry instead, row by row.
typedef struct {
    size_t rows, nonzeros;
    int *row_start, *column;
    double *value;
    double *dense;
} Matrix;

// Where a solver stopped. `rr` is r·r, for the residual r = b - A x that its recurrence carries.
typedef struct {
    size_t iterations;
    double rr;
} Outcome;

// A solver's task. The arrays are in host memory for the CPU rows, and on the device for the rest.
typedef struct {
    Matrix a;
    double *b;
    double *inverse_diagonal; // Jacobi's preconditioner, or NULL for none
    double goal, ceiling;     // r·r has converged at the one, and diverged at the other
    size_t max_iterations;
    size_t true_betas; // for so many iterations no rung may predict beta

    double *x;
    Outcome *outcome;
    double *history; // NULL, or else history[k] receives r·r after k + 1 iterations

    double *r, *z, *p, *q, *partial; // scratch space, `rows` numbers each

    struct Context *context; // the options, on the host. CG has no use for them
} Cg;

// After k iterations have left r·r at `rr`, is there another to do?
static inline HOST_AND_DEVICE bool goes_on(const Cg *cg, size_t k, double rr)
{
    return rr > cg->goal && rr < cg->ceiling && k < cg->max_iterations;
}

// Starts from x = 0, and iterates for as long as `goes_on`, or until p·Ap is not positive.
// Starting guesses, scaling and verdicts are the host's business: see solve.c.
typedef void Solver(Cg cg);

END_C
