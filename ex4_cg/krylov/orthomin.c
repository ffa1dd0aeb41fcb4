// Orthomin (Vinsome, 1976), also called GCR. It keeps its directions p, with their images q = A p
// orthonormal. The best step along a new p then leaves the earlier steps the best too.
//
// Each new direction starts from the residual. If a step gains nothing, r has not moved, and the
// next direction is the old one again: a breakdown.

#include "krylov.h"

void orthomin(Operations op, Krylov *s)
{
    Basis p = s->u, q = s->v;
    double *x = s->cg.x, *r = s->cg.r, *h = host_numbers(s->restart);

    while (next_cycle(s))
        for (size_t k = 0; k < s->restart && iterates(s); k++) {
            const double *z = op.precondition(r, at(p, k));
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
