// What is said of a solve.

#include "context.h"

static const char SINGULAR[] = "the matrix may be singular, as it is when no boundary value is "
                               "fixed, and then most right-hand sides have no solution";

// What to try: the `usual`, unless the matrix shows a cause of its own.
static const char *advice(const char *usual)
{
    double spread = problem.largest_row / problem.smallest_row;
    if (looks_singular())
        return SINGULAR;
    if (spread < MILD_SPREAD || settings.jacobi)
        return usual;
    return text_of("%s. The rows differ %.0e-fold in size, which --precond jacobi evens out", usual,
                   spread);
}

static void explain_diagonal(Result *result)
{
    size_t row = problem.bad_diagonal;
    if (settings.method->needs_definite)
        result_fail(result,
                    "the matrix is not positive definite: its diagonal has %g in row %zu, which "
                    "Jacobi cannot use",
                    problem.scale * csr_entry(&problem.a, row - 1, row - 1), row);
    else
        result_fail(
            result,
            "the diagonal has a zero in row %zu, which Jacobi would divide by; try --precond none",
            row);
}

static const char *cure_for_stagnation(void)
{
    if (solution.residual <= possible_drift())
        return "rounding allows no better, so try a larger --tol";
    double rows = (double)problem.a.rows;
    return cycle_length(rows) < rows
               ? "try a larger --restart, or --method bicg, unless the matrix is singular"
               : "the matrix is singular, or too nearly so for doubles";
}

static const char *cure_for_small_rows(void)
{
    double rows = (double)problem.a.rows;
    if (looks_singular())
        return SINGULAR;
    if (!settings.jacobi)
        return "try --precond jacobi";
    if (settings.method->histories && cycle_length(rows) < rows)
        return "restarts lose ground on such rows, so try --method bicg, or a larger --restart";
    return (double)solution.iterations == iteration_limit(rows)
               ? "try a larger --max-iter"
               : "rounding allows no better, so scale the unknowns, or try a larger --tol";
}

static void explain_failure(Result *result)
{
    const Method *method = settings.method;
    size_t k = solution.iterations;
    double residual = solution.residual, claimed = solution.claimed;
    const char *drift = method->drifts ? "; this method's rounding errors grow within a cycle, so "
                                         "a smaller --restart or --method gmres may do better"
                                       : "";

    Stop stop = solution.stop;
    if ((stop == AT_LIMIT || stop == STALLED || stop == NOT_DEFINITE) && residual > 10 &&
        looks_singular())
        stop = DIVERGED; // rounding has only ended it sooner

    switch (stop) {
    case CONVERGED:
        break;
    case COUNTED:
        if (fabs(residual - claimed) > 0.01 * claimed + possible_drift())
            result_fail(
                result,
                "after %zu iterations it claims a residual of %.1e, but the true one is %.1e%s", k,
                claimed, residual, drift);
        break;
    case AT_LIMIT:
        result_fail(result,
                    "no convergence in %zu iterations: the residual is %.1e, and the goal %.3g; %s",
                    k, residual, settings.tolerance,
                    advice(settings.jacobi ? "try a larger --max-iter"
                                           : "try --precond jacobi, or a larger --max-iter"));
        break;
    case STALLED:
        result_fail(result,
                    "no convergence: the recurrence claims a residual of %.1e, but the true one "
                    "stays at %.1e; %s%s",
                    claimed, residual, advice("rounding allows no better, so try a larger --tol"),
                    drift);
        break;
    case SMALL_ROWS_LEFT:
        result_fail(
            result,
            "no convergence in %zu iterations: the residual is %.1e, but scaled by rows it "
            "is %.1e, and the goal %.3g. The largest rows, such as those of a penalty, hide "
            "the errors of the rest; %s",
            k, residual, solution.scaled_residual, SCALED_FACTOR * settings.tolerance,
            cure_for_small_rows());
        break;
    case NOT_DEFINITE:
        result_fail(
            result,
            "the matrix is not positive definite: p·Ap was not positive in iteration %zu; %s",
            k + 1, advice("if it is not singular, try --method gmres"));
        break;
    case BAD_DIAGONAL:
        explain_diagonal(result);
        break;
    case BROKE_DOWN:
        result_fail(result, "breakdown in iteration %zu, at a residual of %.1e: %s", k + 1,
                    residual, advice(method->breakdown));
        break;
    case STAGNATED:
        result_fail(result,
                    "no convergence: it stagnates at a residual of %.1e, after %zu iterations; %s",
                    residual, k, advice(cure_for_stagnation()));
        break;
    case DIVERGED:
        result_fail(result,
                    "divergence: the residual has grown to %.1e, so the solve diverged and was "
                    "stopped after %zu iterations; %s",
                    residual, k,
                    advice(method->needs_definite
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
static double solution_error(void)
{
    if (!problem.exact)
        return NAN;
    double worst = 0;
    for (size_t i = 0; i < problem.a.rows; i++)
        worst = fmax(worst, fabs(solution.x[i] - problem.exact[i]));
    return worst;
}

void judge_solution(Result *result)
{
    result->work = result->iterations = (double)solution.iterations;
    result->residual = solution.residual;
    result->error = solution_error();
    explain_failure(result);
}
