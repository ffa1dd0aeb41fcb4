#include "harness/host_memory.h"
#include "job.h"

// An SM takes about half a second over this many steps of a naive kernel. A card that drives a
// display stops a launch after two.
static const double MOST_STEPS_AN_SM = 5e9;

void require_room(const Exercise *exercise, const Options *options, double available,
                  const char *where)
{
    double bytes = exercise->cost(options->size).bytes;
    char size[SHAPE_TEXT_SIZE];
    format_shape(size, options->size, exercise->dimensions, "x");
    if (bytes > available)
        fail(EXIT_USAGE, "%s%s is too large: it needs %s of memory, and the %s has %s free",
             options->file ? "" : "--size ", options->file ? options->file : size,
             format_bytes(bytes).text, where, format_bytes(available).text);
}

static bool is_smallest(const Exercise *exercise, Shape shape)
{
    for (int d = 0; d < exercise->dimensions; d++)
        if (shape.n[d] > 1)
            return false;
    return true;
}

Shape next_smaller(const Exercise *exercise, Shape shape)
{
    size_t factor = exercise->dimensions == 1 && !exercise->square ? 4 : 2;
    for (int d = 0; d < exercise->dimensions; d++)
        shape.n[d] = (shape.n[d] + factor - 1) / factor;
    return shape;
}

Shape default_size(const Exercise *exercise)
{
    Shape shape = backend.real_times ? exercise->gpu_size : exercise->emulator_size;
    if (exercise->fit_to_card)
        shape = exercise->fit_to_card(shape);
    double room = fmin(card_free_bytes(), host_memory_available()) / 3;
    double steps = MOST_STEPS_AN_SM * multiprocessor_count();
    while ((exercise->cost(shape).bytes > room || exercise->cost(shape).steps > steps) &&
           !is_smallest(exercise, shape))
        shape = next_smaller(exercise, shape);
    return shape;
}

bool suits_slow_variants(const Exercise *exercise, Shape shape)
{
    return exercise->cost(shape).steps <= exercise->slow_steps;
}

Shape size_for_slow_variants(const Exercise *exercise, Shape shape)
{
    while (!suits_slow_variants(exercise, shape) && !is_smallest(exercise, shape))
        shape = next_smaller(exercise, shape);
    return shape;
}
