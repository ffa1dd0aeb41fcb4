// What stands around every method and rung: the options, the system, the rounds of a solve, and the
// verdict on it. All of it runs on the host.
#pragma once

#include "harness/exercise.h"
#include "sparse/csr.h"
#include "task.h"

enum {
    ITERATIONS_COMPARED = 10, // in tenth_iterate.c
    PENALTY = 500,            // a diagonal entry so many times the rest of its row is one
    MILD_SPREAD = 100000000,  // rows that differ by more are badly scaled
    SCALED_FACTOR = 100,      // the residual scaled by rows may be so many times the tolerance
};

// Why a solve ended.
typedef enum {
    CONVERGED,
    COUNTED,         // it ran its --iterations
    AT_LIMIT,        // it ran out of iterations
    STALLED,         // the recurrence reached the goal, but the true residual will not follow
    SMALL_ROWS_LEFT, // the residual is small, but not once it is scaled by rows
    NOT_DEFINITE,    // p·Ap was not positive
    BAD_DIAGONAL,    // Jacobi would divide by zero, or under CG by a negative entry
    NOT_FINITE,
    BROKE_DOWN, // the next step would divide by zero
    STAGNATED,  // a whole cycle between restarts gained nothing
    DIVERGED,
} Stop;

// One choice of --method.
typedef struct {
    const char *name, *title;
    const Variant *variants;
    size_t gpu_size;      // the default G
    double slow_steps;    // as in an Exercise
    Solver *on_cpu;       // what the variants are compared with; it needs no `prepare`
    const char *cpu_file; // where that is
    AnyFunction *listing; // what the variants in krylov/ run

    bool needs_definite;   // A must be symmetric and positive definite
    bool takes_dense;      // --storage dense
    size_t histories;      // how many sets of vectors it fills between restarts
    bool minimises;        // its residual can never grow
    bool transposes;       // it multiplies by Aᵀ too
    bool drifts;           // in a long cycle, rounding can carry its x far from its r
    const char *breakdown; // what one means, and what to try
} Method;

typedef struct {
    const char *matrix, *rhs, *x0, *history, *out; // paths, or NULL
    double tolerance;                              // for ‖b − Ax‖ / ‖b‖
    size_t max_iterations;                         // 0 for the default
    bool fixed_count; // --iterations: run max_iterations of them, whatever the residual
    bool jacobi, dense;
    const Method *method;
    size_t restart; // 0 for never
    double wind;
} Settings;

typedef struct {
    Csr a; // A divided by `scale`, with every diagonal entry stored
    double scale;
    bool symmetric;
    double *row_size, smallest_row, largest_row; // in `a`: for most matrices, the diagonal
    double coupled_spread; // the largest row over the smallest that has more than its diagonal
    double penalty;        // the same, for the largest row whose diagonal dwarfs the rest of it
    double *b, *guess;
    double *exact;            // the x that we should come near, or NULL if nobody knows it
    double *inverse_diagonal; // only under --precond jacobi
    size_t bad_diagonal;      // 0, or the first row, counted from 1, whose entry Jacobi cannot use
    double *dense;            // only under --storage dense
} Problem;

typedef struct {
    Stop stop;
    Stop trouble; // why a listing of krylov/ last stopped short of both its goal and its limit
    size_t iterations;
    double *x;
    double claimed;  // ‖r‖ / ‖b‖ by the solver's recurrence
    double *history; // under --history: the claimed residual after 0, 1, 2 … iterations

    // The true residual, computed from x.
    long double *r;             // b − A x, divided by the problem's `scale`
    long double b_norm, x_norm; // what the next two are held against
    double residual;            // ‖r‖ / ‖b‖
    double scaled_residual;     // the same, scaled by rows
} Solution;

typedef struct Context {
    Settings settings;
    Problem problem;
    Solution solution; // of the latest `solve`
} Context;

// ---- settings.c. Whatever cannot be used, here or below, stops the program with status 2. ----

extern const ExtraOption extra_options[];
void read_settings(Context *c, const Options *options, const Method *find_method(const char *name));

// For a system of this many rows: the most iterations in all, and between restarts.
double iteration_limit(const Context *c, double rows);
double cycle_length(const Context *c, double rows);

// ---- problem.c: the system, from the user's files or else from finite elements ----

void read_problem(Context *c, Options *options);
Cost problem_cost(const Context *c, Shape shape);
void allocate_problem(Context *c, Shape shape); // in host arrays that last as long as the table
void fill_problem(Context *c);
void fill_dense(Problem *problem); // from `a`

// ---- finite_elements.c: the built-in problem, K u = f, with grid × grid unknowns ----

// A double, like every Cost, since it is asked before an absurd size is refused.
double mesh_nonzeros(double grid);

// Fills the arrays of `stiffness`, which must have room, with K; `load` with f; and `exact` with
// the true u at the nodes.
void assemble(size_t grid, Csr *stiffness, double *load, double *exact);

// Adds wind × du/dx to the left side of an assembled system, and to f what keeps u its solution.
void add_wind(size_t grid, double wind, Csr *stiffness, double *load);

// ---- scaling.c ----

double largest_beside_diagonal(const Csr *a, size_t row);
void scale_problem(Problem *problem, double *scratch); // a vector
bool rows_sum_to_zero(const Csr *a);

// ---- residual.c: what the solution's x shows ----

void find_residual(Context *c);
void drop_solved_rows(Context *c); // from r
bool deserves_polishing(Context *c);
bool passes_as_mildly_scaled(const Context *c);
double possible_drift(const Context *c); // how far rounding can part the claimed from the true one
bool has_no_solution(const Context *c);  // as far as can be told beforehand
bool looks_singular(const Context *c);   // after a solve that failed

// ---- tenth_iterate.c: the check that comes before the solve ----

void fill_tenth_iterate(Context *c, Cg *host, uint64_t seed); // spoils the problem's values
void judge_tenth_iterate(const Context *c, const Cg *host, Result *result);

// ---- solve.c: the rounds of a solve ----

size_t history_length(const Context *c); // room for the iterations of the check or of the solve
void allocate_solution(Context *c);
void fill_first_round(Context *c, Cg *host); // its right-hand side, goal and limit
void fetch_results(const Cg *host, const Cg *device);

// Runs the solver as often as it takes, on the device if `device` is not NULL. It pauses the
// stopwatch for all its own work.
void solve(Context *c, Solver *solver, const Cg *host, const Cg *device);

// ---- verdict.c ----

void judge_solution(const Context *c, Result *result);

// ---- outputs.c ----

void open_outputs(const Context *c);
void forget_solutions(void); // at the start of each table
void keep_solution(const Context *c, const Result *result);
void print_error(FILE *out); // under a table: how near x is to the exact one
void write_outputs(void);    // --history, and --out if any variant passed
