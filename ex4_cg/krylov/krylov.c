#include "krylov.h"

static const double NEGLIGIBLE = 1e-14;

// These two are shares of r·r.
static const double LEAST_GAIN = 1e-6; // of a cycle, which the next one would only repeat
static const double USED_UP = 1e-20;

bool next_cycle(Krylov *s)
{
    Cg cg = s->cg;
    if (s->first_rr == 0) {
        s->op.combine(0, cg.b, 0, cg.x);
        s->op.combine(1, cg.b, 0, cg.r);
        s->rr = s->first_rr = s->op.dot(cg.r, cg.r);
    } else if (iterates(s)) {
        s->op.multiply(A, cg.x, cg.r);
        s->op.combine(1, cg.b, -1, cg.r);
        s->rr = s->op.dot(cg.r, cg.r);
        const Settings *settings = &cg.context->settings;
        double gain = 1 - s->rr / s->cycle_rr;
        if ((settings->method->minimises ? gain : fabs(gain)) < LEAST_GAIN &&
            !settings->fixed_count)
            s->trouble = STAGNATED;
    }
    s->cycle_rr = s->rr;
    return iterates(s);
}

bool iterates(const Krylov *s)
{
    return goes_on(&s->cg, s->iterations, s->rr) && !s->trouble;
}

void record(Krylov *s, double rr)
{
    double *history = s->cg.history;
    if (history && s->op.place == ON_DEVICE)
        CUDA_CHECK(cudaMemcpy(&history[s->iterations], &rr, sizeof rr, cudaMemcpyHostToDevice));
    else if (history)
        history[s->iterations] = rr;
    s->iterations++;
    s->rr = rr;
}

// A method also runs out of directions once it has solved the system, and r is rounding errors.
void break_down(Krylov *s)
{
    s->trouble = s->rr < USED_UP * s->first_rr ? STALLED : BROKE_DOWN;
}

bool is_negligible(double number, const double *others, size_t count)
{
    double largest = 0;
    for (size_t i = 0; i < count; i++)
        largest = fmax(largest, fabs(others[i]));
    return fabs(number) <= NEGLIGIBLE * largest;
}
