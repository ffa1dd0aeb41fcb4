// Both of an iteration's scalars from one round of sums: the predict-and-recompute CG of Chen and
// Carson. beta needs r·z of the next residual, r − alpha q. Multiplied out, that is
//
//     r·z − 2 alpha z·q + alpha² q·M⁻¹q,
//
// which is known before r moves. The prediction serves for beta alone. r·z is summed afresh in the
// next round, so errors do not pile up; r·r and p·q are true sums too, and the verdicts stay sound.
//
// When the residual drops steeply those three terms cancel, and the prediction loses its digits.
// Such an iteration takes two steps: the first moves x and r, and the second p, with the true beta.
#pragma once

#include "../solver/device/grid.cuh"

constexpr double MOST_CANCELLATION = 64; // that is, six bits

// Adds one row's share to the three sums that involve q. `weight` is its entry of M⁻¹.
static inline __device__ void add_products(double *sums, double p, double z, double weight,
                                           double q)
{
    sums[PQ] += p * q;
    sums[ZQ] += z * q;
    sums[QMQ] += q * (weight * q);
}

// x += alpha p, r -= alpha q, and p = z + beta p, unless p must wait.
struct Step {
    size_t k; // iterations, once this step is done
    double alpha, beta;
    double old_rz; // while p waits for the true beta

    // The rounding is spelled out, so that all threads that repeat a row's arithmetic agree. The
    // products are rounded by themselves, so that what cancels exactly on the CPU does so here too.
    __device__ double residual(double r, double q) const
    {
        return r - __dmul_rn(alpha, q);
    }

    __device__ double direction(double z, double p) const
    {
        return old_rz != 0 ? p : z + __dmul_rn(beta, p);
    }
};

// Turns the step that led to these sums into the next one. Returns false if the solve is over.
static inline __device__ bool predict(const Cg &cg, const double (&sums)[SUM_COUNT], Step *step)
{
    record(cg, step->k, sums[RR]);
    if (!(goes_on(&cg, step->k, sums[RR]) && sums[PQ] > 0))
        return false;

    double inverse = 1 / sums[PQ], alpha = sums[RZ] * inverse;
    double square = alpha * sums[QMQ], cross = 2 * sums[ZQ];
    bool cancels = (sums[PQ] + square - cross) * MOST_CANCELLATION < sums[PQ] + square;
    if (step->old_rz != 0) // p has waited
        *step = {step->k, 0, sums[RZ] / step->old_rz, 0};
    else if (cancels || step->k < cg.true_betas) // it must, and alpha is rounded as on the CPU
        *step = {step->k + 1, sums[RZ] / sums[PQ], 0, sums[RZ]};
    else
        *step = {step->k + 1, alpha, 1 + (square - cross) * inverse, 0};
    return true;
}
