// A solve is one round or more. In each, the solver sees only A d = r, from d = 0, where the true
// residual r is scaled to a length near 1. Then x += d. This serves four ends:
//
// - A starting guess is just the first x.
// - r·r cannot overflow or vanish, however large or small b is.
// - The solver's own residual drifts away from the true one. If it claims the goal too soon, the
//   next round makes up for that.
// - When the largest rows are solved, the next round turns to the small ones that they hid.

#include "context.h"
#include <float.h>

// A later round aims this far below the tolerance, and has to shrink a residual by as much.
static const double MARGIN = 0.5;

// A round for the small rows is asked to shrink its right-hand side no further than this.
static const double DEEPEST_ROUND = 1e-8;

// Mending the small rows can stir up the large ones, so a few rounds may gain nothing.
enum { MOST_SETBACKS = 2 };

typedef struct {
    long double scale;      // of the right-hand side: a power of two, so dividing by it is exact
    bool small_rows;        // ‖r‖ has met the tolerance, but the scaled residual has not
    long double least_norm; // of the right-hand sides after the first
    int setbacks;           // rounds that gained nothing
    double least_scaled;    // of the scaled residuals
} Rounds;

Solution solution;
static double *later_b, *device_later_b;

size_t history_length(void)
{
    return (size_t)fmax(ITERATIONS_COMPARED, iteration_limit((double)problem.a.rows));
}

void allocate_solution(void)
{
    size_t n = problem.a.rows;
    later_b = host_array("b", 1, n, sizeof(double), SCRATCH);
    device_later_b = device_array("b", 1, n, sizeof(double), SCRATCH);
    solution.x = host_array("solution", 1, n, sizeof(double), SCRATCH);
    solution.r = host_array("residual", 1, n, sizeof(long double), SCRATCH);
    if (settings.history)
        solution.history = host_array("history", 1, history_length() + 1, sizeof(double), SCRATCH);
}

// ---- Before a round ----

static void start_from_guess(void)
{
    size_t n = problem.a.rows;
    bool b_is_zero = true;
    for (size_t i = 0; b_is_zero && i < n; i++)
        b_is_zero = problem.b[i] == 0;
    for (size_t i = 0; i < n; i++)
        solution.x[i] = b_is_zero ? 0 : problem.guess[i];
    find_residual();
    solution.iterations = 0;
    solution.claimed = solution.residual;
    if (solution.history)
        solution.history[0] = solution.claimed;
}

static long double norm(const long double *r, size_t n)
{
    long double squares = 0;
    for (size_t i = 0; i < n; i++)
        squares += r[i] * r[i];
    return sqrtl(squares);
}

static long double power_of_two_near(long double length)
{
    return length > 0 && isfinite(length) ? ldexpl(1, ilogbl(length)) : 1;
}

// Fills in the task of a round that is to bring ‖r‖ down to `wanted`.
static void fill_round(Cg *cg, double *b, long double scale, long double wanted)
{
    for (size_t i = 0; i < problem.a.rows; i++)
        b[i] = (double)(solution.r[i] / scale);

    // Below DBL_EPSILON nothing is left of the residual but rounding errors.
    cg->goal = pow(fmax(settings.fixed_count ? 0 : (double)(wanted / scale), DBL_EPSILON), 2);
    cg->max_iterations = (size_t)iteration_limit((double)problem.a.rows) - solution.iterations;

    // On a positive definite A, r·r grows by no more than the condition number. Past 1e12, times
    // what scaling the rows would take out, no answer has digits left. Other matrices know no
    // bound.
    double spread = problem.largest_row / problem.smallest_row;
    cg->ceiling = (settings.method->needs_definite ? 1e12 : 1e32) * spread;
    if (settings.fixed_count) {
        cg->ceiling = INFINITY;
    } else if (has_no_solution()) { // go just far enough to show it
        cg->ceiling = 1e4;
        cg->max_iterations = (size_t)fmin((double)cg->max_iterations, 2 * (double)problem.a.rows);
    }

    // Without Jacobi, plain CG often cancels a penalty's rows to exactly 0, and so is rid of them.
    // With a beta that is off in its last digit it does not, and takes twice the iterations.
    cg->true_betas = problem.penalty > 1e6 && !settings.jacobi ? SIZE_MAX : 0;
}

static long double first_scale(void)
{
    start_from_guess();
    return power_of_two_near(norm(solution.r, problem.a.rows));
}

void fill_first_round(Cg *host)
{
    long double scale = first_scale();
    fill_round(host, host->b, scale, settings.tolerance * solution.b_norm);
}

// Returns false if the rounds have stopped gaining.
static bool fill_later_round(Cg *cg, Rounds *rounds)
{
    double tolerance = settings.tolerance;
    if (solution.residual <= tolerance)
        drop_solved_rows();
    long double length = norm(solution.r, cg->a.rows),
                wanted = MARGIN * tolerance * solution.b_norm;
    if (solution.residual <= tolerance) // enough, were all of r in the smallest row
        wanted = fminl(wanted, fmaxl(tolerance * solution.x_norm * problem.smallest_row,
                                     DEEPEST_ROUND * length));

    bool gaining = length < MARGIN * rounds->least_norm ||
                   (rounds->small_rows && solution.scaled_residual < MARGIN * rounds->least_scaled);
    rounds->least_norm = fminl(rounds->least_norm, length);
    rounds->least_scaled = fmin(rounds->least_scaled, solution.scaled_residual);
    rounds->scale = power_of_two_near(length);
    fill_round(cg, later_b, rounds->scale, wanted);
    return gaining || (rounds->small_rows && rounds->setbacks++ < MOST_SETBACKS);
}

// ---- After a round ----

static size_t iterations_of(const Cg *cg, Outcome outcome)
{
    return outcome.iterations <= cg->max_iterations ? outcome.iterations : 0; // if it was not set
}

void fetch_results(const Cg *host, const Cg *device)
{
    enum cudaMemcpyKind to_host = cudaMemcpyDeviceToHost;
    CUDA_CHECK(cudaMemcpy(host->x, device->x, host->a.rows * sizeof(double), to_host));
    CUDA_CHECK(cudaMemcpy(host->outcome, device->outcome, sizeof(Outcome), to_host));
    size_t count = iterations_of(device, *host->outcome);
    if (host->history)
        CUDA_CHECK(cudaMemcpy(host->history, device->history, count * sizeof(double), to_host));
}

static double claimed(long double scale, double rr)
{
    return rr == 0 ? 0 : (double)(scale * sqrtl(rr) / solution.b_norm);
}

// Adds the round that has just run, with `host` holding its results, to the solution.
static void take_round(const Cg *cg, const Cg *host, long double scale)
{
    size_t count = iterations_of(cg, *host->outcome);
    for (size_t k = 0; solution.history && k < count; k++)
        solution.history[solution.iterations + k + 1] = claimed(scale, host->history[k]);
    solution.iterations += count;
    solution.claimed = claimed(scale, host->outcome->rr);

    for (size_t i = 0; i < cg->a.rows; i++)
        solution.x[i] = (double)(solution.x[i] + scale * host->x[i]);
    find_residual();
}

// A row with only its diagonal entry, the other way to fix a boundary value, needs no iterations.
static void solve_lone_rows(void)
{
    for (size_t i = 0; i < problem.a.rows; i++) {
        int j = problem.a.row_start[i];
        if (problem.a.row_start[i + 1] == j + 1 && problem.a.value[j] != 0)
            solution.x[i] =
                (double)(problem.b[i] / (long double)problem.scale / problem.a.value[j]);
    }
    find_residual();
}

static Stop why_it_stopped(const Cg *cg, Outcome outcome)
{
    if (!isfinite(solution.residual) || !isfinite(outcome.rr))
        return NOT_FINITE;
    if (!settings.fixed_count && solution.residual <= settings.tolerance)
        return solution.scaled_residual <= SCALED_FACTOR * settings.tolerance ? CONVERGED
                                                                              : SMALL_ROWS_LEFT;

    Stop stop = outcome.rr <= cg->goal                     ? STALLED
                : outcome.rr >= cg->ceiling                ? DIVERGED
                : outcome.iterations == cg->max_iterations ? AT_LIMIT
                : settings.method->needs_definite          ? NOT_DEFINITE
                                                           : solution.trouble;
    return settings.fixed_count && (stop == STALLED || stop == AT_LIMIT) ? COUNTED : stop;
}

// Looks at the round that has just run. Returns whether it has made `cg` ready for another.
static bool wants_another_round(Cg *cg, const Cg *host, bool on_device, Rounds *rounds)
{
    if (on_device)
        fetch_results(host, cg);
    take_round(cg, host, rounds->scale);
    Stop stop = why_it_stopped(cg, *host->outcome);
    if (stop == SMALL_ROWS_LEFT && !rounds->small_rows) {
        solve_lone_rows();
        stop = why_it_stopped(cg, *host->outcome);
        if (stop == SMALL_ROWS_LEFT && passes_as_mildly_scaled())
            stop = CONVERGED;
    }
    solution.stop = stop;
    bool small_rows = stop == SMALL_ROWS_LEFT || (stop == CONVERGED && deserves_polishing());
    rounds->small_rows |= small_rows;
    if ((stop != STALLED && !small_rows) || !fill_later_round(cg, rounds))
        return false;

    cg->b = on_device ? device_later_b : later_b;
    if (on_device)
        CUDA_CHECK(cudaMemcpy(cg->b, later_b, cg->a.rows * sizeof *cg->b, cudaMemcpyHostToDevice));
    return true;
}

void solve(Solver *solver, const Cg *host, const Cg *device)
{
    Cg cg = device ? *device : *host;
    if (problem.bad_diagonal) {
        start_from_guess();
        solution.stop = BAD_DIAGONAL;
        return;
    }

    Rounds rounds = {.least_norm = INFINITY, .least_scaled = INFINITY};
    for (bool first = true, again = true; again; first = false) {
        solver(cg);
        timer_pause();
        if (first) // that round was filled in beforehand, and copied in with the matrix
            rounds.scale = first_scale();
        again = wants_another_round(&cg, host, device != NULL, &rounds);
        timer_resume();
    }
}
