// Linked with a problem's spec.c and one of its solutions, for `make bench-levels`.
//
//     time_level NUMBER    prints the size and the milliseconds, for each size of that level's
//     goals

#include "gpu.h"
#include "grader/levels.h"
#include "harness/instance.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_RUNS = 15, ENOUGH_MS = 300 };

// The quickest of a few runs, with every launch and wait of the host's included.
static void time_goal(const Task *task, Shape shape)
{
    instance_begin(task, shape);
    instance_fill(TIMED_PASS, 1);
    instance_copy_in();
    double least = INFINITY, spent = 0;
    for (int run = 0; run < MOST_RUNS && spent < ENOUGH_MS; run++) {
        double start = host_clock_ms();
        instance_call(task->function, ON_DEVICE);
        CUDA_CHECK(cudaDeviceSynchronize());
        double ms = host_clock_ms() - start;
        least = fmin(least, ms);
        spent += ms;
    }
    printf("%s\t%.4g\n", size_in_words(task, shape), least);
    fflush(stdout);
    instance_end();
}

int main(int argc, char **argv)
{
    long number = argc == 2 ? strtol(argv[1], NULL, 10) : 0;
    const Level *level = spec.levels;
    for (; level->name && number > 1; number--)
        level++;
    if (number != 1 || !level->name)
        fail(EXIT_USAGE, "usage: time_level NUMBER");

    card_open(spec.name);
    const Goal *goals = level->goals;
    for (int g = 0; g < MAX_GOALS && goals[g].count != NO_COUNT; g++) {
        if (g > 0 && goals[g].task == goals[g - 1].task &&
            memcmp(&goals[g].shape, &goals[g - 1].shape, sizeof(Shape)) == 0)
            continue;
        const Task *task = with_defaults(goals[g].task ? goals[g].task : spec.tasks);
        time_goal(task, goals[g].shape.n[0] ? goals[g].shape : task->full);
    }
}
