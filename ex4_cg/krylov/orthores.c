// Orthores (Young and Jea, 1980) makes each residual orthogonal to all before it, as CG does. It
// keeps the residuals, as r_k = rho[k] v_k with the v orthonormal, and the step d_k from the
// cycle's first x that belongs to each. If A is symmetric, its iterates are CG's.
//
// Gram-Schmidt leaves h[k+1] v_k+1 = A z − Σ c[j] r_j, with c[j] = h[j] / rho[j]. Divided by
// −Σ c[j], that is itself a residual: the one of the step (z + Σ c[j] d_j) / Σ c[j].

#include "krylov.h"

void orthores(Operations op, Krylov *s)
{
    Basis v = s->v, d = s->u;
    size_t m = s->restart, k;
    double *x = s->cg.x, *r = s->cg.r;
    double *h = host_numbers(m + 1), *c = host_numbers(m + 1), *rho = host_numbers(m + 1);

    while (next_cycle(s)) {
        rho[0] = sqrt(s->rr);
        op.combine(1 / rho[0], r, 0, at(v, 0));
        op.combine(0, r, 0, at(d, 0));

        for (k = 0; k < m && iterates(s); k++) {
            const double *z = op.precondition(at(v, k), at(d, k + 1));
            op.multiply(A, z, at(v, k + 1));
            op.orthonormalize(v, k + 1, h);
            if (is_negligible(h[k + 1], h, k + 1)) // the space is complete
                h[k + 1] = 0;

            double sum = 0;
            for (size_t j = 0; j <= k; j++) {
                c[j] = h[j] / rho[j];
                sum += c[j];
            }
            c[k + 1] = h[k + 1] / rho[k];
            if (is_negligible(sum, c, k + 2)) { // no x here has such a residual
                break_down(s);
                break;
            }
            for (size_t j = 0; j <= k; j++)
                c[j] /= sum;
            op.combine_many(1 / sum, z, c, d, k + 1, at(d, k + 1));
            rho[k + 1] = -h[k + 1] / sum;
            record(s, rho[k + 1] * rho[k + 1]);
        }
        op.combine(1, at(d, k), 1, x);
    }
    free(h);
    free(c);
    free(rho);
}
