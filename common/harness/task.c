#include "instance.h"

// Most wrong kernels are right at a round size. So whatever the problem, the shapes are 1, primes,
// one either side of each warp and block, tall and wide. The lists go by the number of sides.
// clang-format off
static const Ragged *const ragged[MAX_DIMENSIONS] = {
    (const Ragged[]){
        ALWAYS(1), TRY(2), TRY(3), TRY(4), TRY(5), ALWAYS(7), TRY(8), TRY(9), TRY(17), TRY(31),
        TRY(32), TRY(33), TRY(63), TRY(64), TRY(65), TRY(127), TRY(128), TRY(129), TRY(255),
        TRY(256), TRY(257), TRY(511), TRY(512), TRY(513), TRY(770), TRY(1023), TRY(1024),
        ALWAYS(1025), TRY(2049), TRY(0)},
    (const Ragged[]){
        ALWAYS(1, 1), TRY(1, 2), TRY(2, 1), TRY(2, 2), TRY(2, 3), TRY(3, 2), TRY(4, 4),
        ALWAYS(5, 7), TRY(1, 33), TRY(33, 1), TRY(3, 31), TRY(3, 32), TRY(2, 65), TRY(17, 8),
        TRY(2, 127), TRY(2, 129), TRY(65, 6), TRY(2, 255), TRY(2, 256), TRY(2, 257),
        ALWAYS(33, 17), TRY(9, 64), TRY(129, 5), TRY(256, 3), TRY(257, 3), TRY(32, 32),
        TRY(2, 513), TRY(9, 128), TRY(2, 1023), TRY(2, 1025), TRY(3, 1024), TRY(64, 64),
        TRY(5, 2052), ALWAYS(35, 517), TRY(0)},
};
static const Shape *const bulky[MAX_DIMENSIONS] = {
    NULL,
    (const Shape[]){{{128, 256}}, {{261, 270}}, {{512, 512}}, {{1031, 1033}}, {{1024, 2048}}, {{0}}},
};
static const Shape *const large[MAX_DIMENSIONS] = {
    (const Shape[]){{{4099}}, {{65539}}, {{262144}}, {{1048579}}, {{0}}},
    (const Shape[]){{{1031, 2}}, {{2, 65539}}, {{65539, 3}}, {{1031, 1033}}, {{20011, 200}},
        {{2048, 2048}}, {{0}}},
    (const Shape[]){{{127, 129, 63}}, {{257, 255, 129}}, {{0}}},
};
static const Shape round_shapes[MAX_DIMENSIONS] = {{{1024}}, {{128, 128}}, {{32, 32, 32}}};
// clang-format on

int side_count(const Task *task)
{
    int sides = 1;
    while (sides < MAX_DIMENSIONS && task->sides[sides])
        sides++;
    return sides;
}

static void require(const Task *task, bool given, const char *field)
{
    if (!given)
        fail(EXIT_USAGE, "spec.c gives the task %s no %s", task->name, field);
}

const Task *with_defaults(const Task *given)
{
    struct {
        Task task;
        Shape huge[3];
    } *copy = calloc(1, sizeof *copy);
    if (!copy)
        fail(EXIT_USAGE, "there is no memory left");
    Task *task = &copy->task;
    *task = *given;
    int last = side_count(task) - 1;

    task->ragged = task->ragged ? task->ragged : ragged[last];
    task->bulky = task->bulky ? task->bulky : bulky[last];
    task->large = task->large ? task->large : large[last];
    task->round = task->round.n[0] ? task->round : round_shapes[last];
    task->explained = task->explained.n[0] ? task->explained : task->round;
    task->small = task->small.n[0] ? task->small : task->round;
    task->multiple = task->multiple ? task->multiple : 1;
    task->effort = task->effort > 0 ? task->effort : 1;
    task->calls = task->calls > 0 ? task->calls : 1;
    require(task, task->sides[0], ".sides");
    require(task, task->full.n[last], ".full, with a number for each side");
    require(task, task->operands && task->call, ".operands or no .call");
    require(task, task->answer || task->answers || task->judge, ".answer, .answers or .judge");
    require(task, task->ragged, ".ragged shapes");

    if (!task->huge && !task->fill && !task->on_host) { // the full size, and one just short of it
        copy->huge[0] = copy->huge[1] = task->full;
        for (int d = 0; d <= last; d++)
            copy->huge[0].n[d] -= task->full.n[d] > task->multiple ? task->multiple : 0;
        task->huge = copy->huge;
    }
    return task;
}

Shape fit_shape(const Task *task, Shape shape)
{
    for (int d = 0; d < side_count(task); d++)
        shape.n[d] += (task->multiple - shape.n[d] % task->multiple) % task->multiple;
    return shape;
}

const char *size_in_words(const Task *task, Shape shape)
{
    const char *words = "";
    for (int d = 0; d < side_count(task); d++)
        words = text_of("%s%s%.40s = %zu", words, d > 0 ? ", " : "", task->sides[d], shape.n[d]);
    return words;
}
