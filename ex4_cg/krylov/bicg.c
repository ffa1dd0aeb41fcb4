// BiCG (Fletcher, 1976): CG with a shadow, which takes the same steps with Aᵀ. Each residual is
// orthogonal to the shadow's earlier ones, and that needs no history. If A is symmetric, the shadow
// is the thing itself, and this is CG.

#include "krylov.h"

// r·r grows by this much in one step only if the step divided by a rounding error.
static const double LEAP = 1e26;

void bicg(Operations op, Krylov *s)
{
    double *x = s->cg.x, *r = s->cg.r, *p = s->cg.p, *q = s->cg.q, *room = s->cg.z;
    double *shadow_r = at(s->v, 0), *shadow_p = at(s->v, 1), old_rho = INFINITY;

    next_cycle(s); // the only one
    op.combine(1, r, 0, shadow_r);

    while (iterates(s)) {
        const double *z = op.precondition(r, room);
        double rho = op.dot(shadow_r, z), beta = rho / old_rho;
        op.combine(1, z, beta, p);
        op.combine(1, op.precondition(shadow_r, room), beta, shadow_p);

        op.multiply(A, p, q);
        double alpha = rho / op.dot(shadow_p, q);
        op.combine(-alpha, q, 1, r);
        op.multiply(A_TRANSPOSED, shadow_p, q);
        op.combine(-alpha, q, 1, shadow_r);

        double rr = op.dot(r, r);
        if (rho == 0 || !(rr < LEAP * s->rr)) {
            break_down(s);
            break;
        }
        op.combine(alpha, p, 1, x);
        record(s, rr);
        old_rho = rho;
    }
}
