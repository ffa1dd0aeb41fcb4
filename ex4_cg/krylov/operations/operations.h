// The table of vector operations that every method in krylov/ is written over. Each file in
// this folder fills it in for one variant.
//
// A vector has a.rows numbers, and lives where the table works: on the host or on the device.
// Single numbers, and the short arrays `c` and `h`, are always on the host.
#pragma once

#include "../../solver/task.h"
#include "harness/variant.h"

BEGIN_C

typedef enum { A, A_TRANSPOSED } Which;

typedef struct {
    Cg cg;               // its scratch vectors are free until the solve
    Matrix matrix[2];    // by Which. Aᵀ has no rows before `setup`, or if the method needs none
    size_t most_vectors; // in a Basis
} System;

// Vectors side by side, `stride` numbers apart.
typedef struct {
    double *first;
    size_t stride;
} Basis;

static inline double *at(Basis v, size_t k)
{
    return v.first + k * v.stride;
}

typedef struct {
    Place place; // of the vectors

    void (*multiply)(Which matrix, const double *x, double *y); // y = A x, or Aᵀ x
    double (*dot)(const double *x, const double *y);

    // y = a x + b y. If b is 0, y is not read.
    void (*combine)(double a, const double *x, double b, double *y);

    // Returns M⁻¹ x: in `room`, or without a preconditioner x itself.
    const double *(*precondition)(const double *x, double *room);

    // The next two are many dots and many combines, done at once.

    // y = a x + c[0] v_0 + … + c[k-1] v_k-1. If a is 0, x is not read. x may be y.
    void (*combine_many)(double a, const double *x, const double *c, Basis v, size_t k, double *y);

    // Gram-Schmidt. Takes from v_k its parts h[0] … h[k-1] along the vectors before it, which are
    // orthonormal, and divides what is left by its length, h[k].
    //
    // Taking all the parts at once is quick, but leaves rounding errors along those vectors. So it
    // is done twice.
    void (*orthonormalize)(Basis v, size_t k, double *h);

    // Optional. These mean what they do in a Variant.
    void (*setup)(void);
    void (*release)(void);
} Operations;

// Each file has its variant's `prepare`. That first hands the table to methods.c, and gets the
// system, which lasts until `release`.
Solver krylov_cpu_prepare, krylov_multi_block_prepare, krylov_fused_prepare, krylov_library_prepare;
const System *use_operations(Operations op, Cg cg);

// Zeros on the host, for the caller to free. Stops the program if there is no room.
double *host_numbers(size_t count);

// ---- mapped.c: a quick way for a few numbers to reach the host ----

void mapped_open(size_t most_numbers);
void mapped_close(void);

// Empties the first `count` slots, and returns their address for a kernel, which must write each of
// them once.
volatile double *mapped_expect(size_t count);

// Waits for the number in one of those slots. Take them all before expecting more.
double mapped_take(size_t slot);

END_C
