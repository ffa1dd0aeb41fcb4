// What is said of a solve.

#include "context.h"

static const char SINGULAR[] = "the matrix may be singular, as it is when no boundary value is "
                               "fixed, and then most right-hand sides have no solution";

// What to try: the `usual`, unless the matrix shows a cause of its own.
static const char *advice(const Context *c, const char *usual)
{
    double spread = c->problem.largest_row / c->problem.smallest_row;
    if (looks_singular(c))
        return SINGULAR;
    if (spread < MILD_SPREAD || c->settings.jacobi)
        return usual;
    return text_of("%s. The rows differ %.0e-fold in size, which --precond jacobi evens out", usual,
                   spread);
}

static void explain_diagonal(const Context *c, Result *result)
{
    size_t row = c->problem.bad_diagonal;
    if (c->settings.method->needs_definite)
        result_fail(result,
                    "the matrix is not positive definite: its diagonal has %g in row %zu, which "
                    "Jacobi cannot use",
                    c->problem.scale * csr_entry(&c->problem.a, row - 1, row - 1), row);
    else
        result_fail(
            result,
            "the diagonal has a zero in row %zu, which Jacobi would divide by; try --precond none",
            row);
}

static const char *cure_for_stagnation(const Context *c)
{
    if (c->solution.residual <= possible_drift(c))
        return "rounding allows no better, so try a larger --tol";
    double rows = (double)c->problem.a.rows;
    return cycle_length(c, rows) < rows
               ? "try a larger --restart, or --method bicg, unless the matrix is singular"
               : "the matrix is singular, or too nearly so for doubles";
}

static const char *cure_for_small_rows(const Context *c)
{
    double rows = (double)c->problem.a.rows;
    if (looks_singular(c))
        return SINGULAR;
    if (!c->settings.jacobi)
        return "try --precond jacobi";
    if (c->settings.method->histories && cycle_length(c, rows) < rows)
        return "restarts lose ground on such rows, so try --method bicg, or a larger --restart";
    return (double)c->solution.iterations == iteration_limit(c, rows)
               ? "try a larger --max-iter"
               : "rounding allows no better, so scale the unknowns, or try a larger --tol";
}

static void explain_failure(const Context *c, Result *result)
{
    const Method *method = c->settings.method;
    size_t k = c->solution.iterations;
    double residual = c->solution.residual, claimed = c->solution.claimed;
    const char *drift = method->drifts ? "; this method's rounding errors grow within a cycle, so "
                                         "a smaller --restart or --method gmres may do better"
                                       : "";

    Stop stop = c->solution.stop;
    if ((stop == AT_LIMIT || stop == STALLED || stop == NOT_DEFINITE) && residual > 10 &&
        looks_singular(c))
        stop = DIVERGED; // rounding has only ended it sooner

    switch (stop) {
    case CONVERGED:
        break;
    case COUNTED:
        if (fabs(residual - claimed) > 0.01 * claimed + possible_drift(c))
            result_fail(
                result,
                "after %zu iterations it claims a residual of %.1e, but the true one is %.1e%s", k,
                claimed, residual, drift);
        break;
    case AT_LIMIT:
        result_fail(result,
                    "no convergence in %zu iterations: the residual is %.1e, and the goal %.3g; %s",
                    k, residual, c->settings.tolerance,
                    advice(c, c->settings.jacobi ? "try a larger --max-iter"
                                                 : "try --precond jacobi, or a larger --max-iter"));
        break;
    case STALLED:
        result_fail(result,
                    "no convergence: the recurrence claims a residual of %.1e, but the true one "
                    "stays at %.1e; %s%s",
                    claimed, residual,
                    advice(c, "rounding allows no better, so try a larger --tol"), drift);
        break;
    case SMALL_ROWS_LEFT:
        result_fail(
            result,
            "no convergence in %zu iterations: the residual is %.1e, but scaled by rows it "
            "is %.1e, and the goal %.3g. The largest rows, such as those of a penalty, hide "
            "the errors of the rest; %s",
            k, residual, c->solution.scaled_residual, SCALED_FACTOR * c->settings.tolerance,
            cure_for_small_rows(c));
        break;
    case NOT_DEFINITE:
        result_fail(
            result,
            "the matrix is not positive definite: p·Ap was not positive in iteration %zu; %s",
            k + 1, advice(c, "if it is not singular, try --method gmres"));
        break;
    case BAD_DIAGONAL:
        explain_diagonal(c, result);
        break;
    case BROKE_DOWN:
        result_fail(result, "breakdown in iteration %zu, at a residual of %.1e: %s", k + 1,
                    residual, advice(c, method->breakdown));
        break;
    case STAGNATED:
        result_fail(result,
                    "no convergence: it stagnates at a residual of %.1e, after %zu iterations; %s",
                    residual, k, advice(c, cure_for_stagnation(c)));
        break;
    case DIVERGED:
        result_fail(result,
                    "divergence: the residual has grown to %.1e, so the solve diverged and was "
                    "stopped after %zu iterations; %s",
                    residual, k,
                    advice(c, method->needs_definite
                                  ? SINGULAR
                                  : "unless the matrix is singular, try --method gmres"));
        break;
    case NOT_FINITE:
        result_fail(result,
                    "the numbers left the range of a double after %zu iterations: the matrix is "
                    "singular, or x is too large%s",
                    k, drift);
        break;
    }
}

// The largest difference from the exact x, whose largest entry is 1.
static double solution_error(const Context *c)
{
    if (!c->problem.exact)
        return NAN;
    double worst = 0;
    for (size_t i = 0; i < c->problem.a.rows; i++)
        worst = fmax(worst, fabs(c->solution.x[i] - c->problem.exact[i]));
    return worst;
}

void judge_solution(const Context *c, Result *result)
{
    result->work = result->iterations = (double)c->solution.iterations;
    result->residual = c->solution.residual;
    result->error = solution_error(c);
    explain_failure(c, result);
}
