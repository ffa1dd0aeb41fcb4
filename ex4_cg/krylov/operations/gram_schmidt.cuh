// Both rounds of Gram-Schmidt in one cooperative kernel.
//
// As separate steps they read the history four times: dots, subtraction, dots, subtraction. Here
// what fits on the chip is read once, if there is a block for each tile, and otherwise three times.
#pragma once

#include "pythagoras.cuh"
#include "tile.cuh"
#include <cooperative_groups.h>

// What a block keeps for one dot product: each warp's sum, and each round's total.
struct DotSums {
    double of_warp[WARPS], total[2];
};

struct GramSchmidt {
    Tiling tiling;
    unsigned k;
    DotSums *all_dots;  // for all blocks, if they are too long for shared memory; otherwise NULL
    double *partial;    // each block's share of each dot product, for both rounds
    volatile double *h; // in mapped host memory
};

static __device__ void add_dot(const Rows &x, const Rows &y, DotSums &dot)
{
    double sum = 0;
#pragma unroll
    for (unsigned r = 0; r < ROWS; r++)
        sum += x[r] * y[r];
    sum = warp_sum(sum);
    if (threadIdx.x % WARP == 0)
        dot.of_warp[threadIdx.x / WARP] += sum;
}

static __device__ void add_dots(Tile &tile, unsigned k, bool fresh, const Rows &w, DotSums *dots)
{
    if (threadIdx.x / WARP * WARP >= tile.height) // this warp has no rows
        return;
    tile.each_vector(k, fresh, [&](unsigned j, const Rows &v) { add_dot(v, w, dots[j]); });
    add_dot(w, w, dots[k]);
}

static __device__ void subtract(Tile &tile, unsigned k, bool fresh, Rows &w, const DotSums *dots,
                                unsigned round)
{
    if (threadIdx.x >= tile.height)
        return;
    tile.each_vector(k, fresh, [&](unsigned j, const Rows &v) {
        double part = dots[j].total[round];
#pragma unroll
        for (unsigned r = 0; r < ROWS; r++)
            w[r] -= part * v[r];
    });
}

// Half a warp adds up the blocks' shares of one dot product.
static __device__ double add_shares(const double *shares, bool wanted)
{
    constexpr unsigned HALF = WARP / 2, AT_ONCE = 9;
    double sum = 0;
    for (unsigned i = threadIdx.x % HALF; wanted && i < gridDim.x; i += AT_ONCE * HALF)
#pragma unroll
        for (unsigned s = 0; s < AT_ONCE; s++)
            sum += i + s * HALF < gridDim.x ? shares[i + s * HALF] : 0;
    return warp_sum(sum, HALF);
}

// Turns the warps' sums into totals over the grid, in every block.
static __device__ void find_totals(const GramSchmidt &job, DotSums *dots, unsigned round)
{
    double *partial = job.partial + (size_t)round * (job.k + 1) * gridDim.x;
    __syncthreads();
    for (size_t j = threadIdx.x; j <= job.k; j += THREADS) {
        double sum = 0;
        for (double &of_warp : dots[j].of_warp) {
            sum += of_warp;
            of_warp = 0;
        }
        partial[j * gridDim.x + blockIdx.x] = sum;
    }
    cooperative_groups::this_grid().sync();

    for (size_t pair = threadIdx.x / WARP * 2; pair <= job.k; pair += 2 * WARPS) {
        size_t j = pair + threadIdx.x % WARP / (WARP / 2);
        double total = add_shares(&partial[j * gridDim.x], j <= job.k);
        if (j <= job.k && threadIdx.x % (WARP / 2) == 0)
            dots[j].total[round] = total;
    }
    __syncthreads();
}

// RESIDENT: there is a block for each tile, so w and the tile stay on the chip throughout.
template <bool RESIDENT>
static __global__ void __launch_bounds__(THREADS, 1) gram_schmidt(GramSchmidt job)
{
    extern __shared__ double shared[];
    unsigned k = job.k, height = job.tiling.height;
    DotSums *dots = job.all_dots ? &job.all_dots[blockIdx.x * (k + (size_t)1)]
                                 : (DotSums *)&shared[(job.tiling.on_chip - IN_REGISTERS) * height];
    for (unsigned j = threadIdx.x; j <= k; j += THREADS)
        dots[j] = DotSums{};
    __syncthreads();

    Tile tile;
    Rows w;
    tile.of = job.tiling;
    tile.copy = &shared[threadIdx.x];
    auto each_tile = [&](bool fresh, auto work) {
        size_t row = blockIdx.x * (size_t)height;
        do {
            tile.move_to(row);
            if (fresh)
                tile.load(w, tile.in_memory(k));
            work(fresh);
        } while (!RESIDENT && (row += gridDim.x * (size_t)height) < job.tiling.rows);
    };

    each_tile(true, [&](bool fresh) { add_dots(tile, k, fresh, w, dots); });
    find_totals(job, dots, 0);

    each_tile(!RESIDENT, [&](bool fresh) {
        subtract(tile, k, fresh, w, dots, 0);
        add_dots(tile, k, false, w, dots);
        if (!RESIDENT)
            tile.store(w, tile.in_memory(k));
    });
    find_totals(job, dots, 1);

    // The host gets h now, and prepares its next launch during the last subtraction.
    double length = length_without_parts(k, [&](size_t j) { return dots[j].total[1]; });
    for (unsigned j = threadIdx.x; blockIdx.x == 0 && j <= k; j += THREADS)
        job.h[j] = j < k ? dots[j].total[0] + dots[j].total[1] : length;

    each_tile(!RESIDENT, [&](bool fresh) {
        subtract(tile, k, fresh, w, dots, 1);
        for (double &entry : w)
            entry *= reciprocal(length);
        tile.store(w, tile.in_memory(k));
    });
}
