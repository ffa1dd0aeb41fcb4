// How large the matrix is, and each of its rows. Finite-element codes export matrices in any units,
// and often fix a boundary value by putting a penalty of 1e20 or so on the diagonal.

#include "context.h"

// A row sum this small beside its terms is zero, but for the rounding of a file with 15 digits.
static const double ROUNDING = 1e-13;

// Divides A by the power of two that lies midway between its largest and its smallest row. That
// rounds nothing, and keeps q·q and its kin in the range of a double.
static double scale_matrix(Csr *a)
{
    double least = INFINITY, most = 0;
    for (size_t i = 0; i < a->rows; i++) {
        double row = 0;
        for (int j = a->row_start[i]; j < a->row_start[i + 1]; j++)
            row = fabs(a->value[j]) > row ? fabs(a->value[j]) : row;
        least = row > 0 && row < least ? row : least;
        most = row > most ? row : most;
    }
    double scale = most > 0 ? ldexp(1, (ilogb(least) + ilogb(most)) / 2) : 1;
    for (size_t j = 0; j < a->nonzeros; j++)
        a->value[j] /= scale;
    return scale;
}

// In a positive definite matrix a_ij² <= a_ii a_jj, and this is the diagonal entry. Where that is
// too small to stand for its row, or zero, it grows towards the row's largest entry.
static double size_of_row(const Csr *a, const double *diagonal, size_t i)
{
    double size = 0;
    for (int j = a->row_start[i]; j < a->row_start[i + 1]; j++) {
        double entry = fabs(a->value[j]), other = diagonal[a->column[j]];
        double weight = entry < other ? entry * (entry / other) : entry;
        size = weight > size ? weight : size;
    }
    return size > 0 ? size : 1;
}

double largest_beside_diagonal(const Csr *a, size_t row)
{
    double largest = 0;
    for (int j = a->row_start[row]; j < a->row_start[row + 1]; j++)
        if ((size_t)a->column[j] != row && fabs(a->value[j]) > largest)
            largest = fabs(a->value[j]);
    return largest;
}

void scale_problem(Problem *problem, double *scratch)
{
    Csr *a = &problem->a;
    problem->scale = scale_matrix(a);
    for (size_t i = 0; i < a->rows; i++)
        scratch[i] = fabs(csr_entry(a, i, i));

    problem->smallest_row = INFINITY;
    problem->largest_row = 0;
    double smallest_coupled = INFINITY, largest_penalty = 0;
    for (size_t i = 0; i < a->rows; i++) {
        double size = problem->row_size[i] = size_of_row(a, scratch, i);
        problem->smallest_row = fmin(problem->smallest_row, size);
        problem->largest_row = fmax(problem->largest_row, size);
        double beside = largest_beside_diagonal(a, i);
        if (beside > 0)
            smallest_coupled = fmin(smallest_coupled, size);
        if (size > PENALTY * beside)
            largest_penalty = fmax(largest_penalty, size);
    }
    problem->coupled_spread = problem->largest_row / smallest_coupled;
    problem->penalty = largest_penalty / smallest_coupled;
}

bool rows_sum_to_zero(const Csr *a)
{
    for (size_t i = 0; i < a->rows; i++) {
        long double sum = 0, terms = 0;
        for (int j = a->row_start[i]; j < a->row_start[i + 1]; j++) {
            sum += a->value[j];
            terms += fabs(a->value[j]);
        }
        if (fabsl(sum) > ROUNDING * terms)
            return false;
    }
    return true;
}
