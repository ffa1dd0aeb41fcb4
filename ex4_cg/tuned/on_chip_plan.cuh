// How on-chip shares out a system: one block for each multiprocessor, and a run of rows for each.
//
//            low         first                     end         high
//     p, r:   |-- halo --|-------- own rows --------|-- halo --|
//
// A block's rows reach `bandwidth` columns beyond their own. That is its halo, and the two together
// are its window.
#pragma once

#include "../solver/device/slices.cuh"

// A thread keeps x and r for this many places in the window, at most, in 4 registers each.
constexpr unsigned MOST_PER_THREAD = 20;

struct ChipPlan {
    unsigned blocks;
    int rows_each, bandwidth, window;
    int lines_kept; // of its slices, a block keeps so many lines in shared memory
    size_t shared_bytes;
};

// 08_on_chip.cu. Returns false if the windows do not fit this card.
bool plan_on_chip(size_t rows, int bandwidth, ChipPlan *plan);

// A block's part of the system, and its arrays in shared memory.
struct Part {
    int low, first, end, high;
    double *p, *q;   // of the window
    double *partial; // the sums of every block
    double *value;   // the lines that are kept
    int *first_line; // of the block's slices
    short *offset;
};

constexpr size_t LINE_BYTES = WARP * (sizeof(double) + sizeof(short));

static inline size_t bytes_without_lines(const ChipPlan &plan)
{
    return (2 * (size_t)plan.window + SUM_COUNT * plan.blocks) * sizeof(double) +
           (plan.rows_each / WARP + 1) * sizeof(int);
}

static inline __device__ Part my_part(const ChipPlan &plan, int rows, double *shared)
{
    Part part;
    part.first = (int)blockIdx.x * plan.rows_each;
    part.end = min(part.first + plan.rows_each, rows);
    part.low = max(part.first - plan.bandwidth, 0);
    part.high = min(part.end + plan.bandwidth, rows);

    part.p = shared;
    part.q = part.p + plan.window;
    part.partial = part.q + plan.window;
    part.value = part.partial + SUM_COUNT * plan.blocks;
    part.first_line = (int *)(part.value + plan.lines_kept * WARP);
    part.offset = (short *)(part.first_line + plan.rows_each / WARP + 1);
    return part;
}
