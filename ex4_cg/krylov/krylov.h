// Five methods for a matrix that is not symmetric: what their listings work with, and share.
//
// Each solves A x = b from x = 0. Jacobi is applied on the right: they work on A M⁻¹, so that r
// stays the residual of the system itself.
#pragma once

#include "../solver/context.h"
#include "operations/operations.h"

// For main.c. NULL if there is none of that name.
const Method *find_krylov_method(const char *name);

typedef struct {
    Operations op;
    Cg cg;          // the task, with x, r and the scratch vectors z, p and q
    size_t restart; // the most steps in a cycle
    Basis v, u;     // the history, with room for restart + 1 vectors in each

    // Kept by the functions below.
    size_t iterations;
    double rr, first_rr, cycle_rr; // r·r now, at the very start, and when this cycle began
    Stop trouble;                  // 0 while there is none
} Krylov;

typedef void Listing(Operations op, Krylov *s);
Listing gmres, bicg, orthomin, orthores, orthodir;

// Starts a cycle, from r = b − A x. Returns false if the solve is over.
bool next_cycle(Krylov *s);

// Is another iteration wanted?
bool iterates(const Krylov *s);

// Counts an iteration, which has left r·r at `rr`.
void record(Krylov *s, double rr);

// Ends the solve, since the next step would divide by zero.
void break_down(Krylov *s);

// Is `number` only a rounding error beside these others?
bool is_negligible(double number, const double *others, size_t count);
