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

static double *later_b, *device_later_b;

size_t history_length(const Context *c)
{
    return (size_t)fmax(ITERATIONS_COMPARED, iteration_limit(c, (double)c->problem.a.rows));
}

void allocate_solution(Context *c)
{
    size_t n = c->problem.a.rows;
    later_b = host_array("b", 1, n, sizeof(double), SCRATCH);
    device_later_b = device_array("b", 1, n, sizeof(double), SCRATCH);
    c->solution.x = host_array("solution", 1, n, sizeof(double), SCRATCH);
    c->solution.r = host_array("residual", 1, n, sizeof(long double), SCRATCH);
    if (c->settings.history)
        c->solution.history =
            host_array("history", 1, history_length(c) + 1, sizeof(double), SCRATCH);
}

// ---- Before a round ----

static void start_from_guess(Context *c)
{
    size_t n = c->problem.a.rows;
    bool b_is_zero = true;
    for (size_t i = 0; b_is_zero && i < n; i++)
        b_is_zero = c->problem.b[i] == 0;
    for (size_t i = 0; i < n; i++)
        c->solution.x[i] = b_is_zero ? 0 : c->problem.guess[i];
    find_residual(c);
    c->solution.iterations = 0;
    c->solution.claimed = c->solution.residual;
    if (c->solution.history)
        c->solution.history[0] = c->solution.claimed;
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
static void fill_round(const Context *c, Cg *cg, double *b, long double scale, long double wanted)
{
    for (size_t i = 0; i < c->problem.a.rows; i++)
        b[i] = (double)(c->solution.r[i] / scale);

    // Below DBL_EPSILON nothing is left of the residual but rounding errors.
    cg->goal = pow(fmax(c->settings.fixed_count ? 0 : (double)(wanted / scale), DBL_EPSILON), 2);
    cg->max_iterations =
        (size_t)iteration_limit(c, (double)c->problem.a.rows) - c->solution.iterations;

    // On a positive definite A, r·r grows by no more than the condition number. Past 1e12, times
    // what scaling the rows would take out, no answer has digits left. Other matrices know no
    // bound.
    double spread = c->problem.largest_row / c->problem.smallest_row;
    cg->ceiling = (c->settings.method->needs_definite ? 1e12 : 1e32) * spread;
    if (c->settings.fixed_count) {
        cg->ceiling = INFINITY;
    } else if (has_no_solution(c)) { // go just far enough to show it
        cg->ceiling = 1e4;
        cg->max_iterations =
            (size_t)fmin((double)cg->max_iterations, 2 * (double)c->problem.a.rows);
    }

    // Without Jacobi, plain CG often cancels a penalty's rows to exactly 0, and so is rid of them.
    // With a beta that is off in its last digit it does not, and takes twice the iterations.
    cg->true_betas = c->problem.penalty > 1e6 && !c->settings.jacobi ? SIZE_MAX : 0;
}

static long double first_scale(Context *c)
{
    start_from_guess(c);
    return power_of_two_near(norm(c->solution.r, c->problem.a.rows));
}

void fill_first_round(Context *c, Cg *host)
{
    long double scale = first_scale(c);
    fill_round(c, host, host->b, scale, c->settings.tolerance * c->solution.b_norm);
}

// Returns false if the rounds have stopped gaining.
static bool fill_later_round(Context *c, Cg *cg, Rounds *rounds)
{
    double tolerance = c->settings.tolerance;
    if (c->solution.residual <= tolerance)
        drop_solved_rows(c);
    long double length = norm(c->solution.r, cg->a.rows),
                wanted = MARGIN * tolerance * c->solution.b_norm;
    if (c->solution.residual <= tolerance) // enough, were all of r in the smallest row
        wanted = fminl(wanted, fmaxl(tolerance * c->solution.x_norm * c->problem.smallest_row,
                                     DEEPEST_ROUND * length));

    bool gaining =
        length < MARGIN * rounds->least_norm ||
        (rounds->small_rows && c->solution.scaled_residual < MARGIN * rounds->least_scaled);
    rounds->least_norm = fminl(rounds->least_norm, length);
    rounds->least_scaled = fmin(rounds->least_scaled, c->solution.scaled_residual);
    rounds->scale = power_of_two_near(length);
    fill_round(c, cg, later_b, rounds->scale, wanted);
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

static double claimed(const Context *c, long double scale, double rr)
{
    return rr == 0 ? 0 : (double)(scale * sqrtl(rr) / c->solution.b_norm);
}

// Adds the round that has just run, with `host` holding its results, to the solution.
static void take_round(Context *c, const Cg *cg, const Cg *host, long double scale)
{
    size_t count = iterations_of(cg, *host->outcome);
    for (size_t k = 0; c->solution.history && k < count; k++)
        c->solution.history[c->solution.iterations + k + 1] = claimed(c, scale, host->history[k]);
    c->solution.iterations += count;
    c->solution.claimed = claimed(c, scale, host->outcome->rr);

    for (size_t i = 0; i < cg->a.rows; i++)
        c->solution.x[i] = (double)(c->solution.x[i] + scale * host->x[i]);
    find_residual(c);
}

// A row with only its diagonal entry, the other way to fix a boundary value, needs no iterations.
static void solve_lone_rows(Context *c)
{
    for (size_t i = 0; i < c->problem.a.rows; i++) {
        int j = c->problem.a.row_start[i];
        if (c->problem.a.row_start[i + 1] == j + 1 && c->problem.a.value[j] != 0)
            c->solution.x[i] =
                (double)(c->problem.b[i] / (long double)c->problem.scale / c->problem.a.value[j]);
    }
    find_residual(c);
}

static Stop why_it_stopped(const Context *c, const Cg *cg, Outcome outcome)
{
    if (!isfinite(c->solution.residual) || !isfinite(outcome.rr))
        return NOT_FINITE;
    if (!c->settings.fixed_count && c->solution.residual <= c->settings.tolerance)
        return c->solution.scaled_residual <= SCALED_FACTOR * c->settings.tolerance
                   ? CONVERGED
                   : SMALL_ROWS_LEFT;

    Stop stop = outcome.rr <= cg->goal                     ? STALLED
                : outcome.rr >= cg->ceiling                ? DIVERGED
                : outcome.iterations == cg->max_iterations ? AT_LIMIT
                : c->settings.method->needs_definite       ? NOT_DEFINITE
                                                           : c->solution.trouble;
    return c->settings.fixed_count && (stop == STALLED || stop == AT_LIMIT) ? COUNTED : stop;
}

// Looks at the round that has just run. Returns whether it has made `cg` ready for another.
static bool wants_another_round(Context *c, Cg *cg, const Cg *host, bool on_device, Rounds *rounds)
{
    if (on_device)
        fetch_results(host, cg);
    take_round(c, cg, host, rounds->scale);
    Stop stop = why_it_stopped(c, cg, *host->outcome);
    if (stop == SMALL_ROWS_LEFT && !rounds->small_rows) {
        solve_lone_rows(c);
        stop = why_it_stopped(c, cg, *host->outcome);
        if (stop == SMALL_ROWS_LEFT && passes_as_mildly_scaled(c))
            stop = CONVERGED;
    }
    c->solution.stop = stop;
    bool small_rows = stop == SMALL_ROWS_LEFT || (stop == CONVERGED && deserves_polishing(c));
    rounds->small_rows |= small_rows;
    if ((stop != STALLED && !small_rows) || !fill_later_round(c, cg, rounds))
        return false;

    cg->b = on_device ? device_later_b : later_b;
    if (on_device)
        CUDA_CHECK(cudaMemcpy(cg->b, later_b, cg->a.rows * sizeof *cg->b, cudaMemcpyHostToDevice));
    return true;
}

void solve(Context *c, Solver *solver, const Cg *host, const Cg *device)
{
    Cg cg = device ? *device : *host;
    if (c->problem.bad_diagonal) {
        start_from_guess(c);
        c->solution.stop = BAD_DIAGONAL;
        return;
    }

    Rounds rounds = {.least_norm = INFINITY, .least_scaled = INFINITY};
    for (bool first = true, again = true; again; first = false) {
        solver(cg);
        timer_pause();
        if (first) // that round was filled in beforehand, and copied in with the matrix
            rounds.scale = first_scale(c);
        again = wants_another_round(c, &cg, host, device != NULL, &rounds);
        timer_resume();
    }
}
