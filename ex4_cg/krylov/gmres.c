// GMRES (Saad and Schultz, 1986): of all x in the Krylov space, the one with the least residual.
//
// Arnoldi's process builds an orthonormal basis V of that space, with A V = V H. The best x is then
// V y, where y solves a small least-squares problem with H, on the host.

#include "krylov.h"

typedef struct {
    double cosine, sine;
} Rotation;

// Turns the two numbers at `pair`.
static void rotate(Rotation by, double *pair)
{
    double first = pair[0];
    pair[0] = by.cosine * first + by.sine * pair[1];
    pair[1] = by.cosine * pair[1] - by.sine * first;
}

// Column k of H, which has k + 2 entries.
static double *column(double *hessenberg, size_t k)
{
    return &hessenberg[k * (k + 3) / 2];
}

// Once the rotations have made H triangular, this turns g into y.
static void back_substitute(double *hessenberg, size_t k, double *g)
{
    while (k-- > 0) {
        const double *h = column(hessenberg, k);
        g[k] /= h[k];
        for (size_t j = 0; j < k; j++)
            g[j] -= h[j] * g[k];
    }
}

void gmres(Operations op, Krylov *s)
{
    size_t m = s->restart, k;
    double *x = s->cg.x, *r = s->cg.r, *z = s->cg.z;
    double *hessenberg = host_numbers(m * (m + 3) / 2), *g = host_numbers(m + 1);
    Rotation *rotations = (Rotation *)host_numbers(2 * m);

    while (next_cycle(s)) {
        g[0] = sqrt(s->rr);
        op.combine(1 / g[0], r, 0, at(s->v, 0));

        for (k = 0; k < m && iterates(s); k++) {
            double *h = column(hessenberg, k);
            op.multiply(A, op.precondition(at(s->v, k), z), at(s->v, k + 1));
            op.orthonormalize(s->v, k + 1, h);
            if (is_negligible(h[k + 1], h, k + 1)) // the space is complete
                h[k + 1] = 0;

            for (size_t j = 0; j < k; j++)
                rotate(rotations[j], &h[j]);
            double length = hypot(h[k], h[k + 1]);
            if (is_negligible(length, h, k)) { // A is singular
                break_down(s);
                break;
            }
            rotations[k] = (Rotation){h[k] / length, h[k + 1] / length};
            g[k + 1] = 0;
            rotate(rotations[k], &h[k]); // which clears h[k + 1]
            rotate(rotations[k], &g[k]);
            record(s, g[k + 1] * g[k + 1]); // r·r is known without forming x
        }

        back_substitute(hessenberg, k, g);
        op.combine_many(0, r, g, s->v, k, z);
        op.combine(1, op.precondition(z, z), 1, x); // x += M⁻¹ V y
    }
    free(hessenberg);
    free(g);
    free(rotations);
}
