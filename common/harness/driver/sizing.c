#include "host/memory.h"
#include "job.h"

// An SM takes about half a second over this many steps of a naive kernel. A card that drives a
// display stops a launch after two.
static const double MOST_STEPS_AN_SM = 5e9;

Shape next_smaller(Shape shape)
{
    size_t factor = job.exercise->dimensions == 1 && !job.exercise->square ? 4 : 2;
    for (int d = 0; d < job.exercise->dimensions; d++)
        shape.n[d] = (shape.n[d] + factor - 1) / factor;
    return shape;
}

Shape shrink_to(Shape shape, double most_bytes, double most_steps)
{
    while ((job.exercise->cost(shape).bytes > most_bytes ||
            job.exercise->cost(shape).steps > most_steps) &&
           (shape.n[0] > 1 || shape.n[1] > 1 || shape.n[2] > 1))
        shape = next_smaller(shape);
    return shape;
}

Shape default_size(void)
{
    Shape shape = backend.real_times ? job.exercise->gpu_size : job.exercise->emulator_size;
    if (job.exercise->fit_to_card)
        shape = job.exercise->fit_to_card(shape);
    double room = fmin(card_free_bytes(), host_memory_available()) / 3;
    return shrink_to(shape, room, MOST_STEPS_AN_SM * multiprocessor_count());
}

bool suits_slow_variants(Shape shape)
{
    return job.exercise->cost(shape).steps <= job.exercise->slow_steps;
}

const char *size_text(Shape shape)
{
    return format_shape(shape, job.exercise->dimensions, "x");
}
