// The emulator's side of the judge: what listens to a call, and then the stages.
#pragma once

#include "emu/emu.h"
#include "emu/listener.h"
#include "grader/judge.h"
#include "grader/levels.h"

// ---- watch.c: what the emulator saw of the latest call, beyond judge.h's Watched ----

typedef struct {
    double bytes_read;                     // by kernels, from global and constant memory
    double bytes_downloaded[MAX_OPERANDS]; // by the host
    const char *leak; // where the call made an allocation that it has not freed, or NULL
    EmuTally tally;
    EmuWarning junk, arithmetic; // the first of each kind; without advice if there was none
} Traffic;

extern Traffic traffic;

// Was this among the first numbers that went that way during the call?
typedef enum { TO_HOST, TO_DEVICE } Direction;
bool has_gone(Direction direction, Element element, double value);

// After a long run of blocks that touch no global memory, a launch goes on from its last block. A
// wrong result then proves nothing until it is repeated without this.
void skip_idle_blocks(bool skip);

// ---- lazy_inputs.c: a sampled instance's gigabytes get their values when first touched ----

// After instance_begin_sampled.
void lazy_inputs_begin(void);

// The operand that the buffer holds, or NULL.
const Operand *operand_in(const Buffer *buffer);

// Comes before those bytes of the operand are read or written.
void touch(const Operand *operand, const char *address, size_t bytes);

// Since lazy_inputs_begin, counted in whole pages.
size_t bytes_touched(void);

// While this is set, the output gets NaN where it is first touched.
extern bool output_is_junk;

// ---- coverage.c: can the grids reach all of an operand, going by the busiest block that ran? ----

typedef struct {
    const Operand *operand;
    double in_block, in_launch, busiest_block, last_block, most; // in bytes
    bool reached_the_end, unsure;
    EmuConfig busiest_launch;
    bool ends_idle; // that launch's last block did not touch the operand
} Coverage;

// At each access to the operand, after each block that runs, and after each launch.
void cover(Coverage *coverage, const Buffer *buffer, const char *address, size_t bytes);
void end_block_for(Coverage *coverage, bool is_last);
void end_launch_for(Coverage *coverage, const Launch *launch, double blocks_left);

// After the call: whether they cannot, and a finding if so. The verb is "read" or "written".
bool falls_short(const Coverage *coverage);
void find_shortfall(const Coverage *coverage, const char *verb);

// ---- sampler.c: runs a few blocks of each launch in place of all ----

// From now on the card is a large one, whose memory starts as zeros.
enum { SAMPLED_SM_COUNT = 132 };
void sampler_start(void);

// How much of a call runs.
typedef struct {
    uint64_t blocks; // of each launch
    double accesses; // after so many a block is cut short,
    double patience; // but until a result can be checked, the blocks together may make so many more

    // A launch that only fills a workspace runs in full while so many steps last. What the later
    // launches store can then be checked.
    double spare_steps;
} Look;

// Before a call at the instance in hand.
void sampler_begin(Look look);

// A plain store to the output.
typedef struct {
    size_t entry;
    uint32_t block, thread;
    Site site;
    bool settled; // its block is done with that entry
} Store;

typedef struct {
    const Store *stores; // those that the blocks which did not run cannot have changed, by entry
    size_t store_count;
    bool needs_all;     // of the blocks, for any result to mean something
    bool met_workspace; // a launch was given up, since what it read was incomplete
    bool seems_short;   // blocks were cut short, but their finished warps point to too small a grid
    double steps;       // a guess at those of all the blocks
} Sampled;

// After the call. Makes a finding if its grids cannot have written the whole output, or read the
// whole of the largest input, going by the busiest block that ran.
Sampled sampler_end(void);

// ---- goal.c: holds a right function to one goal of a level ----

typedef enum { GOAL_MET, GOAL_MISSED, GOAL_UNCOUNTED } Progress;

// `text` gets the size, the count and the goal, in words.
Progress check_goal(const Goal *goal, char **text);

// ---- sweep.c ----

// Shapes from small to large, up to the first that is wrong.
void sweep(const Task *task);
void sweep_together(const Task *task);

// The size in the first argument: in full if that can be afforded, and else sampled.
void try_one_size(const Task *task);

// ---- samples.c: a few blocks of each launch, at sizes that are too large to emulate ----

void sample_huge_shapes(const Task *task);
void sample_shapes_beyond(const Task *task);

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
void ask_for_closer_look(const Task *task, Shape shape, Sampled sampled,
                         bool results_checked); // after each sampled shape
void ask_for_last_looks(const Task *task);      // after all of them
void ask_for_all_blocks(const Task *task, Shape shape, double steps);
void look_closer(const Task *task);

// ---- edges.c ----

// After a failure at the size in the first argument: says so if the function is right on whole
// tiles.
void try_whole_tiles(const Task *task);

// Calls `try` in a process of its own, which leaves no trace and may crash. Returns its result,
// or -1 if it gave none, or minus infinity if it ran out of time.
double in_a_child(double (*try)(const Task *, Shape), const Task *task, Shape shape);

// ---- levels.c ----

// Reports every level. `right` says of each of the spec's tasks whether its function is right, and
// `passed` whether the whole file is. Only then are kernels run, to count what they do.
void judge_levels(const bool right[MAX_TASKS], bool passed);

// ---- estimate.c ----

// For the card in the first argument, at the full size or that in the second.
void estimate(const Task *task);

// ---- naive.c ----

// What a first attempt at a test would say, for the pitfalls: constants, leftover, rank-one or
// signed-sum.
void check_naively(const Task *task);

// ---- stages.c ----

bool has_argument(const char *word);

// What scales a stage's budgets: a tenth if `quick` is among its arguments.
double budget_share(void);
