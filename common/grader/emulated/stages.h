// The emulator's stages, as judge.h calls them.
#pragma once

#include "grader/attempt.h"
#include "sampler.h"

// ---- sweep.c ----

// Shapes from small to large, up to the first that is wrong.
void sweep(const Task *task, char **arguments);
void sweep_together(const Task *task, char **arguments);

// The size in the first argument: in full if that can be afforded, and else sampled.
void try_one_size(const Task *task, char **arguments);

// ---- samples.c: a few blocks of each launch, at sizes that are too large to emulate ----

void sample_huge_shapes(const Task *task, char **arguments);
void sample_shapes_beyond(const Task *task, char **arguments);

// Reports what is wrong, and ends the program there. Returns the steps that all blocks would take.
double sample_shape(const Task *task, Shape shape);

// Blocks run for longer, and a launch that only fills a workspace runs in full if it can be
// afforded.
void sample_thoroughly(const Task *task, Shape shape);

#define ONLY_WHEN_LARGE "It is right at smaller sizes: look for what only large ones reach."

// ---- unswept.c: closer looks at some of the sampled shapes ----

// After the sweep, into the file `swept`, whose lines become the samples' arguments.
void list_swept_launches(void);

// Each of these may add lines to the file `closer`: the arguments for look_closer.
void ask_for_closer_look(const Task *task, Shape shape, Sampled sampled, bool results_checked,
                         char **arguments); // after each sampled shape
void ask_for_last_looks(const Task *task);  // after all of them
void ask_for_all_blocks(const Task *task, Shape shape, double effort, double steps);
void look_closer(const Task *task, char **arguments);

// ---- edges.c ----

// After a failure at the size in the first argument: says so if the function is right on whole
// tiles.
void try_whole_tiles(const Task *task, char **arguments);

// Calls `try` in a process of its own, which leaves no trace and may crash. Returns its result,
// or -1 if it gave none, or minus infinity if it ran out of time.
double in_a_child(double (*try)(const Task *, Shape), const Task *task, Shape shape);

// ---- levels.c ----

// Reports every level. `right` says of each of the spec's tasks whether its function is right, and
// `passed` whether the whole file is. Only then are kernels run, to count what they do.
void judge_levels(const bool right[MAX_TASKS], bool passed);

// ---- estimate.c ----

// For the card in the first argument, at the full size or that in the second.
void estimate(const Task *task, char **arguments);

// ---- naive.c ----

// What a first attempt at a test would say, for the pitfalls: constants, leftover, rank-one or
// signed-sum.
void check_naively(const Task *task, char **arguments);

// ---- stages.c ----

bool is_among(const char *word, char **words);

// What scales a stage's budgets: a tenth if `quick` is among its arguments.
double budget_share(char **arguments);
