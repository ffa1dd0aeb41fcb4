// Orthodir (Young and Jea, 1980) is Orthomin with one line changed: each new direction starts from
// the last image q, and not from the residual. So a step that gains nothing does no harm. The price
// is in rounding errors, which grow as the residual shrinks.

#include "krylov.h"

void orthodir(Operations op, Krylov *s)
{
    Basis p = s->u, q = s->v;
    double *x = s->cg.x, *r = s->cg.r, *h = host_numbers(s->restart);

    while (next_cycle(s))
        for (size_t k = 0; k < s->restart && iterates(s); k++) {
            const double *z = op.precondition(k == 0 ? r : at(q, k - 1), at(p, k));
            op.multiply(A, z, at(q, k));
            op.orthonormalize(q, k, h);
            if (is_negligible(h[k], h, k)) {
                break_down(s);
                break;
            }
            for (size_t j = 0; j < k; j++) // what was done to q is done to p
                h[j] /= -h[k];
            op.combine_many(1 / h[k], z, h, p, k, at(p, k));

            double alpha = op.dot(r, at(q, k));
            op.combine(alpha, at(p, k), 1, x);
            op.combine(-alpha, at(q, k), 1, r);
            record(s, op.dot(r, r));
        }
    free(h);
}
