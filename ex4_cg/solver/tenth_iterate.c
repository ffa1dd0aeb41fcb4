// A solver with a slip in it may still creep to the answer, so convergence proves little. Each
// variant therefore first runs ten iterations on a test system, and must match the CPU's iterate.
//
// The problem's own matrix would not do. If it is ill-conditioned, it magnifies rounding errors
// until two right solvers part. The test matrix has the same pattern, so that it takes the same
// path through every layout, but it is diagonally dominant, with a condition number under 50.

#include "context.h"

static const double TOLERANCE = 1e-10;

// The CPU's. Its x is kept in the context's solution, which no solve has used yet.
static Outcome expected_outcome;

static double random_between(double low, double high, uint64_t seed, size_t index)
{
    return low + (high - low) * ldexp((double)(random_bits(seed, index) >> 11), -53);
}

// Shrinks the entries beside the diagonal until no row or column of them adds up to more than 1.
// A symmetric matrix stays symmetric.
static void make_dominant(Csr *a, double *weight, uint64_t seed)
{
    memset(weight, 0, a->rows * sizeof *weight);
    for (size_t i = 0; i < a->rows; i++)
        for (int j = a->row_start[i]; j < a->row_start[i + 1]; j++)
            if ((size_t)a->column[j] != i) {
                weight[i] += fabs(a->value[j]);
                weight[a->column[j]] += fabs(a->value[j]);
            }
    for (size_t i = 0; i < a->rows; i++)
        for (int j = a->row_start[i]; j < a->row_start[i + 1]; j++)
            if ((size_t)a->column[j] == i)
                a->value[j] = random_between(1.25, 11, seed, i);
            else if (a->value[j] != 0)
                a->value[j] /= fmax(weight[i], weight[a->column[j]]);
}

void fill_tenth_iterate(Context *c, Cg *host, uint64_t seed)
{
    size_t n = host->a.rows;
    double *expected = c->solution.x;
    make_dominant(&c->problem.a, expected, seed);
    fill_dense(&c->problem);
    for (size_t i = 0; i < n; i++) {
        host->b[i] = random_between(-1, 1, seed, n + i);
        if (host->inverse_diagonal) // the true one would solve the system too soon
            host->inverse_diagonal[i] = random_between(0.5, 1, seed, 2 * n + i);
    }

    host->goal = 0;
    host->ceiling = INFINITY;
    host->true_betas = c->problem.penalty > PENALTY ? 2 : 0; // then both kinds of step are tried
    host->max_iterations = n < 2 * ITERATIONS_COMPARED ? (n + 1) / 2 : ITERATIONS_COMPARED;
    c->settings.method->on_cpu(*host);
    memcpy(expected, host->x, n * sizeof *expected);
    expected_outcome = *host->outcome;
}

// How far x and r·r in `host` are from those expected. NaN if they are no numbers.
static double difference(const Cg *host, const double *expected)
{
    double apart = 0, size = 0;
    for (size_t i = 0; i < host->a.rows; i++) {
        apart += (host->x[i] - expected[i]) * (host->x[i] - expected[i]);
        size += expected[i] * expected[i];
    }
    double in_x = sqrt(apart / size);
    double in_rr = fabs(host->outcome->rr - expected_outcome.rr) / fmax(expected_outcome.rr, 1);
    return isnan(in_rr) || in_rr > in_x ? in_rr : in_x;
}

void judge_tenth_iterate(const Context *c, const Cg *host, Result *result)
{
    size_t count = expected_outcome.iterations;
    result->error = difference(host, c->solution.x);
    if (isnan(result->error))
        result_fail(result, "after %zu iterations x or r·r is NaN, or was never written", count);
    else if (host->outcome->iterations != count)
        result_fail(result, "it stopped after %zu iterations where the CPU made %zu",
                    host->outcome->iterations, count);
    else if (result->error > TOLERANCE)
        result_fail(result,
                    "after %zu iterations it differs from the CPU by %.1e, and rounding explains "
                    "%.0e: compare its steps with %s",
                    count, result->error, TOLERANCE, c->settings.method->cpu_file);
}
