// The true residual r = b − A x, as it stands and scaled by rows.
//
// ‖r‖ / ‖b‖ alone can pass a wrong x. A few rows with a penalty of 1e20 fill ‖b‖, and beside them
// nothing else counts. With D the rows' sizes, D⁻¹r gives every row the same say, in the units of
// x. It is held against D⁻¹b, or against x itself, if large neighbours have made D⁻¹b the larger.

#include "context.h"
#include <float.h>

// The sums are in long double, whose squares stay in range, and whose extra digits survive
// cancellation.
void find_residual(Context *c)
{
    const Csr *a = &c->problem.a;
    const double *x = c->solution.x;

#pragma omp parallel for if (a->nonzeros > 1000000)
    for (size_t i = 0; i < a->rows; i++) {
        long double r = c->problem.b[i] / (long double)c->problem.scale;
        for (int j = a->row_start[i]; j < a->row_start[i + 1]; j++)
            r -= (long double)a->value[j] * x[a->column[j]];
        c->solution.r[i] = r;
    }

    long double rr = 0, bb = 0, xx = 0, scaled_rr = 0, scaled_bb = 0;
    for (size_t i = 0; i < a->rows; i++) {
        long double r = c->solution.r[i], b = c->problem.b[i] / (long double)c->problem.scale;
        long double weight = 1.0L / c->problem.row_size[i];
        rr += r * r;
        bb += b * b;
        xx += (long double)x[i] * x[i];
        scaled_rr += r * weight * r * weight;
        scaled_bb += b * weight * b * weight;
    }
    c->solution.b_norm = sqrtl(bb);
    c->solution.x_norm = sqrtl(fminl(xx, scaled_bb));
    c->solution.residual = rr == 0 ? 0 : (double)sqrtl(rr / bb);
    c->solution.scaled_residual = rr == 0 ? 0 : (double)(sqrtl(scaled_rr) / c->solution.x_norm);
}

// A large row keeps a large residual even when x is right to its last digit. No round can remove
// that, and it would hide the small rows for ever.
void drop_solved_rows(Context *c)
{
    const Csr *a = &c->problem.a;
    const double *x = c->solution.x;
    long double *r = c->solution.r, largest_x = 0;
    for (size_t i = 0; i < a->rows; i++)
        largest_x = fmaxl(largest_x, fabs(x[i]));
    for (size_t i = 0; i < a->rows; i++) {
        long double terms = 0;
        for (int j = a->row_start[i]; j < a->row_start[i + 1]; j++)
            terms += fabsl((long double)a->value[j] * x[a->column[j]]);
        if (fabsl(r[i]) <= 4 * DBL_EPSILON * fminl(terms, c->problem.row_size[i] * largest_x))
            r[i] = 0;
    }
}

// What is left in row i can move the unknown of a much smaller row j by r_i / sqrt(d_i d_j), which
// D⁻¹r does not show. Under Jacobi it costs little to go on until that is small too.
bool deserves_polishing(Context *c)
{
    if (!c->settings.jacobi || c->problem.coupled_spread <= MILD_SPREAD)
        return false;
    drop_solved_rows(c);
    long double squares = 0;
    for (size_t i = 0; i < c->problem.a.rows; i++)
        squares +=
            c->solution.r[i] * c->solution.r[i] / c->problem.row_size[i] / c->problem.smallest_row;
    return sqrtl(squares) > SCALED_FACTOR * c->settings.tolerance * c->solution.x_norm;
}

// Stiffness matrices often have rows that differ a millionfold, and the usual test then leaves a
// scaled residual of 1e-4, with x right to three digits or so. b = A·1 is for comparing iteration
// counts with solvers that end there, and its error is printed. So that solve may end too, if no
// row has a penalty, and r is also small beside each row's largest entry.
bool passes_as_mildly_scaled(const Context *c)
{
    const Csr *a = &c->problem.a;
    if (c->settings.rhs || c->settings.method->histories ||
        c->problem.coupled_spread > MILD_SPREAD || c->problem.penalty > PENALTY)
        return false;
    long double rr = 0, xx = 0;
    for (size_t i = 0; i < a->rows; i++) {
        long double r =
            c->solution.r[i] / fmax(c->problem.row_size[i], largest_beside_diagonal(a, i));
        rr += r * r;
        xx += (long double)c->solution.x[i] * c->solution.x[i];
    }
    double tolerance = c->settings.tolerance;
    return c->solution.scaled_residual <= 6e4 * tolerance && sqrtl(rr / xx) <= 2e3 * tolerance;
}

// At each iteration, by the last digit of the largest terms in A x.
double possible_drift(const Context *c)
{
    const Csr *a = &c->problem.a;
    long double terms = 0, b_norm = c->solution.b_norm;
    for (size_t i = 0; i < a->rows; i++) {
        long double row = fabsl(c->problem.b[i]) / c->problem.scale;
        for (int j = a->row_start[i]; j < a->row_start[i + 1]; j++)
            row += fabsl(a->value[j]) *
                   (fabs(c->solution.x[a->column[j]]) + fabs(c->problem.guess[a->column[j]]));
        terms += row * row;
    }
    double size = b_norm == 0 ? 0 : (double)(sqrtl(terms) / b_norm);
    return DBL_EPSILON * size * (double)(c->solution.iterations + 10);
}

// A symmetric A whose rows sum to zero gives only vectors that sum to zero too.
bool has_no_solution(const Context *c)
{
    if (!c->problem.symmetric || !rows_sum_to_zero(&c->problem.a))
        return false;
    long double sum = 0;
    for (size_t i = 0; i < c->problem.a.rows; i++)
        sum += c->problem.b[i] / (long double)c->problem.scale;
    long double least_residual = fabsl(sum) / sqrtl(c->problem.a.rows);
    return least_residual > c->settings.tolerance * c->solution.b_norm;
}

// Has x run off along a direction that A hardly sees? Then x·Ax is tiny beside x·Dx.
static bool x_is_in_null_space(const Context *c)
{
    long double xax = 0, xdx = 0;
    for (size_t i = 0; i < c->problem.a.rows; i++) {
        long double x = c->solution.x[i];
        xax += x * (c->problem.b[i] / (long double)c->problem.scale - c->solution.r[i]);
        xdx += x * x * c->problem.row_size[i];
    }
    return fabsl(xax) < 1e-12 * xdx;
}

bool looks_singular(const Context *c)
{
    if (!c->problem.symmetric)
        return rows_sum_to_zero(&c->problem.a);
    return x_is_in_null_space(c) || has_no_solution(c);
}
