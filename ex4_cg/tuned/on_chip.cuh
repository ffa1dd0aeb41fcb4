// The loop of on-chip. x and r live in registers; p, q and as much of the matrix as fits live in
// shared memory.
//
// A block needs p in its halo too. It does not wait for its neighbours to compute that: it repeats
// their arithmetic, for which it needs only their q. So the blocks meet just once an iteration, to
// exchange the edges of q and the sums together. They do so through a Channel, which has
//
//     send(slot, k, number)    wait()    receive(slot, k)
//
// for the k-th step. The slots are the rows, and after them the sums of each block.
#pragma once

#include "on_chip_plan.cuh"
#include "prediction.cuh"

static inline __device__ void load_slices(const Slices<short> &a, const Part &part, int lines_kept)
{
    int slices = (part.end - part.first + WARP - 1) / WARP;
    const int *first_line = &a.first_line[part.first / WARP];
    for (int s = threadIdx.x; s <= slices; s += THREADS)
        part.first_line[s] = first_line[s];

    size_t first = (size_t)first_line[0] * WARP;
    int entries = min(lines_kept, first_line[slices] - first_line[0]) * WARP;
    for (int i = threadIdx.x; i < entries; i += THREADS) {
        part.value[i] = a.value[first + i];
        part.offset[i] = a.offset[first + i];
    }
}

// The warp joins forces on each long row in its slice. Returns that of this lane, or else 0.
static inline __device__ double long_rows_times(const Matrix &a, const Part &part, int row,
                                                int width)
{
    double mine = 0;
    bool is_long = row < part.end && a.row_start[row + 1] - a.row_start[row] > width;
    for (LaneMask lanes = __ballot_sync(my_lanes(), is_long) & my_lanes(); lanes;
         lanes &= lanes - 1) {
        int long_row = row - row % WARP + first_lane(lanes) % WARP;
        Span span = {long_row, a.row_start[long_row], a.row_start[long_row + 1]};
        double sum = span_times(a, span, &part.p[long_row - part.low]);
        if (row == long_row)
            mine = sum;
    }
    return mine;
}

// Entry `row` of A p, from the block's slice s.
static inline __device__ double own_row_times(const Slices<short> &a, const Part &part,
                                              int lines_kept, int s, int row)
{
    int line = part.first_line[s], width = part.first_line[s + 1] - line;
    int kept_line = line - part.first_line[0], lane = row % WARP;
    const double *p = &part.p[min(row, part.end - 1) - part.low];
    double q;
    if (kept_line + width <= lines_kept) {
        int first = kept_line * WARP + lane;
        q = slice_times<KEEP>(part.value + first, part.offset + first, width, p);
    } else {
        size_t first = (size_t)line * WARP + lane;
        q = slice_times<KEEP>(a.value + first, a.offset + first, width, p); // L2
    }
    return a.long_count ? q + long_rows_times(a.csr, part, row, width) : q;
}

// q = A p for the block's own rows, with this thread's share of its sums. Until then q holds z.
template <typename Channel>
static __device__ void multiply_part(const Cg &cg, const Slices<short> &a, const ChipPlan &plan,
                                     const Part &part, Channel channel, unsigned k, double *sums)
{
    int slices = (part.end - part.first + WARP - 1) / WARP;
    for (int turn = threadIdx.x / WARP; turn < slices; turn += WARPS) {
        int s = k % 2 ? slices - 1 - turn : turn; // serpentine order: what came last is still in L2
        int row = part.first + s * WARP + threadIdx.x % WARP;
        double weight = precondition(cg, min(row, part.end - 1), 1);
        double q = own_row_times(a, part, plan.lines_kept, s, row);
        if (row >= part.end)
            continue;
        if (row < part.first + plan.bandwidth || row >= part.end - plan.bandwidth)
            channel.send(row, k, q);
        int place = row - part.low;
        add_products(sums, part.p[place], part.q[place], weight, q);
        part.q[place] = q;
    }
}

// Turns each thread's sums into the grid's, and fetches the halo of q.
template <typename Channel>
static __device__ void exchange(const Part &part, int rows, Channel channel, unsigned k,
                                double (&sums)[SUM_COUNT])
{
    double sum = block_sums(sums);
    unsigned warp = threadIdx.x / WARP;
    if (warp < SUM_COUNT && threadIdx.x % WARP == 0)
        channel.send(rows + warp * gridDim.x + blockIdx.x, k, sum);
    channel.wait();

    int own = part.end - part.first;
    for (int i = part.low + threadIdx.x; i < part.high - own; i += THREADS) {
        int row = i < part.first ? i : i + own;
        part.q[row - part.low] = channel.receive(row, k);
    }
    for (unsigned i = THREADS - 1 - threadIdx.x; i < SUM_COUNT * gridDim.x; i += THREADS)
        part.partial[i] = channel.receive(rows + i, k); // by the threads with the least halo
    __syncthreads();
    collect_sums(part.partial, sums);
}

template <unsigned PER_THREAD, typename Channel>
static __global__ void __launch_bounds__(THREADS, 1)
    on_chip(Cg cg, Slices<short> a, ChipPlan plan, Channel channel)
{
    extern __shared__ double shared[];
    Part part = my_part(plan, (int)cg.a.rows, shared);
    load_slices(a, part, plan.lines_kept);

    // The loops over x and r are unrolled, since only a constant index can name a register.
    double x[PER_THREAD] = {}, r[PER_THREAD] = {};
#pragma unroll
    for (unsigned i = 0; i < PER_THREAD; i++) {
        int place = i * THREADS + threadIdx.x, row = part.low + place;
        if (row < part.high) {
            r[i] = cg.b[row];
            part.p[place] = part.q[place] = 0;
        }
    }

    Step step = {};
    for (unsigned k = 0;; k++) {
        double sums[SUM_COUNT] = {};
#pragma unroll
        for (unsigned i = 0; i < PER_THREAD; i++) {
            int place = i * THREADS + threadIdx.x, row = part.low + place;
            if (row < part.high) {
                x[i] = fma(step.alpha, part.p[place], x[i]);
                r[i] = step.residual(r[i], part.q[place]);
                double z = precondition(cg, row, r[i]);
                part.p[place] = step.direction(z, part.p[place]);
                part.q[place] = z; // the old q has served, and multiply_part will need z
                if (part.first <= row && row < part.end) {
                    sums[RR] += r[i] * r[i];
                    sums[RZ] += r[i] * z;
                }
            }
        }
        __syncthreads();
        multiply_part(cg, a, plan, part, channel, k, sums);
        exchange(part, (int)cg.a.rows, channel, k, sums);

        if (!predict(cg, sums, &step))
            break;
    }

#pragma unroll
    for (unsigned i = 0; i < PER_THREAD; i++) {
        int row = part.low + i * THREADS + threadIdx.x;
        if (part.first <= row && row < part.end)
            cg.x[row] = x[i];
    }
}

// That kernel, with what its launch needs.
template <typename Channel>
struct OnChip {
    Slices<short> a;
    ChipPlan plan;
    void (*kernel)(Cg, Slices<short>, ChipPlan, Channel);

    // Returns how many slots the Channel must have, or else declines the problem and returns 0.
    unsigned setup(const Cg &cg)
    {
        int bandwidth = survey(cg).bandwidth;
        if (!plan_on_chip(cg.a.rows, bandwidth, &plan)) {
            decline("the vectors do not fit on this chip (%zu rows, bandwidth %d)", cg.a.rows,
                    bandwidth);
            return 0;
        }
        if (!can_cooperate() || !make_slices(cg.a, &a))
            return 0;

        unsigned per_thread = blocks_for(plan.window, THREADS);
        kernel = per_thread <= 2   ? on_chip<2, Channel>
                 : per_thread <= 6 ? on_chip<6, Channel>
                                   : on_chip<MOST_PER_THREAD, Channel>;
        CUDA_CHECK(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                        (int)plan.shared_bytes));
        return (unsigned)cg.a.rows + SUM_COUNT * plan.blocks;
    }

    void launch(Cg cg, Channel channel)
    {
        launch_cooperative(kernel, plan.blocks, plan.shared_bytes, cg, a, plan, channel);
    }
};
