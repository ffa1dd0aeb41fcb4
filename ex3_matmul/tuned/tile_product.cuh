// double-buffer's loop for one job, with the sizes as template parameters.
#pragma once

#include "schedule.cuh"

// A block's tile and step, a thread's register tile, and the rest of a `Tiling`.
template <unsigned M, unsigned N, unsigned K, unsigned ROWS, unsigned COLS, unsigned BLOCKS,
          unsigned SPEED>
struct Tiles {
    static const unsigned TILE_M = M, TILE_N = N, TILE_K = K, THREAD_M = ROWS, THREAD_N = COLS;
    static const unsigned THREADS = M * N / (ROWS * COLS), BLOCKS_PER_SM = BLOCKS;

    static Tiling tiling()
    {
        return {M, N, K, BLOCKS, 1, SPEED};
    }
};
using LargeTiles = Tiles<128, 128, 8, 16, 8, 2, 102>;

// What one load brings: four floats where every row starts at a multiple of 16 bytes, or else one.
template <unsigned WIDTH>
struct alignas(WIDTH * sizeof(float)) Floats {
    float at[WIDTH];
};

template <typename T, unsigned WIDTH>
static __device__ void tile_product(const float *__restrict__ a, const float *__restrict__ b,
                                    size_t m, size_t n, size_t k, Job job)
{
    const unsigned TILE_M = T::TILE_M, TILE_N = T::TILE_N, TILE_K = T::TILE_K, PAD = 4;
    const unsigned THREAD_M = T::THREAD_M, THREAD_N = T::THREAD_N;
    const unsigned LANES = 32, DOWN = TILE_M < 32 ? 4 : 8, ACROSS = LANES / DOWN;
    const unsigned WARP_M = DOWN * THREAD_M, WARP_N = ACROSS * THREAD_N, WARPS_N = TILE_N / WARP_N;
    const unsigned A_ROWS = WIDTH * T::THREADS / TILE_K, A_TURNS = TILE_M / A_ROWS;
    const unsigned B_ROWS = WIDTH * T::THREADS / TILE_N, B_TURNS = TILE_K / B_ROWS;
    static_assert(A_TURNS * A_ROWS == TILE_M && B_TURNS * B_ROWS == TILE_K,
                  "in each turn the block copies whole rows of a tile");

    __shared__ __align__(16) float a_tile[2][TILE_K][TILE_M + PAD], b_tile[2][TILE_K][TILE_N];
    unsigned warp = threadIdx.x / LANES, lane = threadIdx.x % LANES;
    unsigned x = warp % WARPS_N * WARP_N + lane % ACROSS * 4;
    unsigned y = warp / WARPS_N * WARP_M + lane / ACROSS * 4;
    unsigned a_row = WIDTH * threadIdx.x / TILE_K, a_col = WIDTH * threadIdx.x % TILE_K;
    unsigned b_row = WIDTH * threadIdx.x / TILE_N, b_col = WIDTH * threadIdx.x % TILE_N;

    // A row or column beyond C's edge reads the last one again, and its sums are never stored. So
    // the edges are dealt with here, once, and the loop has only the end of k to look out for.
    const float *a_from[A_TURNS], *b_from;
    for (unsigned turn = 0; turn < A_TURNS; turn++)
        a_from[turn] =
            &a[min(job.corner.top + turn * A_ROWS + a_row, m - 1) * k + job.first + a_col];
    b_from = &b[(job.first + b_row) * n + min(job.corner.left + b_col, n - WIDTH)];

    Floats<WIDTH> next_a[A_TURNS], next_b[B_TURNS];
    float a_fragment[2][THREAD_M], b_fragment[2][THREAD_N];
    unsigned now = 0;

    auto load_tiles = [&](unsigned terms) {
        for (unsigned turn = 0; turn < A_TURNS; turn++) {
            next_a[turn] = {};
            if (a_col < terms)
                next_a[turn] = *(const Floats<WIDTH> *)a_from[turn];
            a_from[turn] += TILE_K;
        }
        for (unsigned turn = 0; turn < B_TURNS; turn++) {
            next_b[turn] = {};
            if (turn * B_ROWS + b_row < terms)
                next_b[turn] = *(const Floats<WIDTH> *)b_from;
            b_from += B_ROWS * n;
        }
    };
    auto swap_tiles = [&] {
        now ^= 1;
        for (unsigned turn = 0; turn < A_TURNS; turn++)
            for (unsigned i = 0; i < WIDTH; i++)
                a_tile[now][a_col + i][turn * A_ROWS + a_row] = next_a[turn].at[i];
        for (unsigned turn = 0; turn < B_TURNS; turn++)
            *(Floats<WIDTH> *)&b_tile[now][turn * B_ROWS + b_row][b_col] = next_b[turn];
        __syncthreads();
    };
    auto load_fragments = [&](unsigned i) {
        for (unsigned j = 0; j < THREAD_N; j += 4)
            get4(&b_fragment[i % 2][j], &b_tile[now][i][x + j * ACROSS]);
        for (unsigned j = 0; j < THREAD_M; j += 4)
            get4(&a_fragment[i % 2][j], &a_tile[now][i][y + j * DOWN]);
    };

    load_tiles((unsigned)min(job.end - job.first, (size_t)TILE_K));
    swap_tiles();
    load_fragments(0);

    unsigned last = (unsigned)((job.end - job.first - 1) % TILE_K + 1); // terms in the last step
    float sum[THREAD_M][THREAD_N] = {};
    for (unsigned left = (unsigned)((job.end - job.first + TILE_K - 1) / TILE_K); left > 0;
         left--) {
        if (left > 2)
            load_tiles(UINT_MAX); // the compiler drops the tests from this copy
        else if (left == 2)
            load_tiles(last);
#pragma unroll
        for (unsigned i = 0; i < TILE_K; i++) {
            if (i == TILE_K - 1)
                swap_tiles();
            load_fragments((i + 1) % TILE_K);
            add_outer_product(sum, a_fragment[i % 2], b_fragment[i % 2]);
        }
    }

    // A float4 is stored from four neighbouring registers. Adding zero makes that a copy, and
    // leaves the compiler free to keep each sum where the loop above is quickest.
#pragma unroll
    for (unsigned row = 0; row < THREAD_M; row++)
#pragma unroll
        for (unsigned col = 0; col < THREAD_N; col += 4) {
            const float *s = &sum[row][col];
            job.out.store4(y + row / 4 * 4 * DOWN + row % 4, x + col * ACROSS,
                           {s[0] + 0, s[1] + 0, s[2] + 0, s[3] + 0});
        }
}

template <typename T, unsigned WIDTH>
static __global__ void __launch_bounds__(T::THREADS, T::BLOCKS_PER_SM)
    scheduled_product(const float *a, const float *b, Schedule s)
{
    tile_product<T, WIDTH>(a, b, s.m, s.n, s.k, s.job(blockIdx.x));
}

template <typename T>
static void multiply(const float *a, const float *b, const Schedule &schedule)
{
    bool aligned = schedule.k % 4 == 0 && schedule.n % 4 == 0;
    auto kernel = aligned ? scheduled_product<T, 4> : scheduled_product<T, 1>;
    kernel<<<schedule.jobs(), T::THREADS>>>(a, b, schedule);
    schedule.add_parts();
}
