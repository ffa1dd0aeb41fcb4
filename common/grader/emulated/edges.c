// Most published kernels are right only on whole tiles. Their first failure is at size 1, which
// says nothing of that, so this looks for the tile.

#include "emulated.h"
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CHILD_SECONDS = 3 };

static const size_t LARGEST_TILE[MAX_DIMENSIONS] = {4096, 256, 128}; // by the number of sides
static const double BUDGET = 40e6, LARGEST_FAILURE = 1e5;

static double steps_left;

double in_a_child(double (*try)(const Task *, Shape), const Task *task, Shape shape)
{
    double *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED)
        return -1;
    *shared = -1;
    pid_t child = fork();
    if (child == 0) {
        setrlimit(RLIMIT_CPU, &(struct rlimit){CHILD_SECONDS, CHILD_SECONDS});
        report_nothing();
        *shared = try(task, shape);
        _exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    report_take_findings();
    double result = WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL ? -INFINITY : *shared;
    munmap(shared, sizeof *shared);
    return result;
}

// The steps, or minus the steps if it is wrong.
static double signed_steps(const Task *task, Shape shape)
{
    attempt_begin(task, shape);
    attempt_fill(TIMED_PASS);
    bool right = second_opinion(attempt_run() && output_is_right());
    return (right ? 1 : -1) * (attempt.steps + instance.cost.steps);
}

static bool is_right(const Task *task, Shape shape)
{
    double steps = steps_left > 0 ? in_a_child(signed_steps, task, shape) : 0;
    steps_left -= fabs(steps);
    return steps > 0;
}

// Each side is an odd multiple of the tile, and reaches past the one that failed. One is longer.
static Shape whole_tiles(const Task *task, Shape failed, size_t tile)
{
    Shape shape = {{0}};
    for (int d = 0; d < side_count(task); d++) {
        size_t tiles = (failed.n[d] / tile + 1) | 1;
        shape.n[d] = tile * (d == side_count(task) / 2 ? tiles + 2 : tiles);
    }
    return shape;
}

// The least power of two that the side must be a multiple of. To save steps the side shrinks where
// it can, but a failure there may only mean that it is too short.
static size_t least_tile(const Task *task, Shape failed, Shape *right, int d, size_t tile)
{
    for (; tile > task->multiple; tile /= 2) {
        Shape shorter = *right, longer = *right;
        shorter.n[d] = tile * (failed.n[d] / tile + 1) + tile / 2;
        longer.n[d] += tile / 2;
        if (is_right(task, shorter))
            *right = shorter;
        else if (shorter.n[d] < longer.n[d] && is_right(task, longer))
            *right = longer;
        else
            break;
    }
    return tile;
}

static void advise(const Task *task, Shape failed, Shape right, size_t largest)
{
    size_t tiles[MAX_DIMENSIONS];
    int sides = side_count(task), edges = 0, said = 0;
    bool explains = false;
    Shape smaller = right;
    for (int d = sides - 1; d >= 0; d--) { // the last is the likeliest to shrink
        tiles[d] = least_tile(task, failed, &smaller, d, largest);
        edges += tiles[d] > task->multiple;
        explains |= failed.n[d] % tiles[d] != 0;
    }
    if (!explains)
        return;
    say("It is right at %s, where the tiles or vectors are whole.\n"
        "  Only the edges are left: it needs ",
        size_in_words(task, right));
    for (int d = 0; d < sides; d++)
        if (tiles[d] > task->multiple) {
            said++;
            say("%s %% %zu%s", task->sides[d], tiles[d],
                said == edges       ? " to be 0"
                : said == edges - 1 ? " and "
                                    : ", ");
        }
    say(", and any size must work.\n"
        "  Round the grid up, test each index, and do what is left over one element at a time.\n");
}

void try_whole_tiles(const Task *task)
{
    Shape failed = shape_from(task, stage_arguments[0]);
    if (task->judge || task_cost(task, failed).steps > LARGEST_FAILURE)
        return;
    steps_left = BUDGET * budget_share();
    for (size_t tile = 2 * task->multiple; tile <= LARGEST_TILE[side_count(task) - 1]; tile *= 2) {
        Shape shape = whole_tiles(task, failed, tile);
        if (is_right(task, shape)) {
            steps_left = fmax(steps_left, BUDGET);
            advise(task, failed, shape, tile);
            return;
        }
    }
}
