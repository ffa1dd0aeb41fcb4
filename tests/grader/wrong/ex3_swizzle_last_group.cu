// Tiles are taken in groups of eight rows, and the last group's height is taken for that of all.
// Up to eight rows of tiles, or in one column of them, that changes nothing.
// Reason: m = 1159, n = 1291, k = 3: c.* should be
// Needs a whole grade.

#include "matmul.h"

const unsigned TILE = 128, GROUP = 8;

__global__ void multiply(const float *a, const float *b, float *c, size_t m, size_t n, size_t k)
{
    unsigned down = (m + TILE - 1) / TILE, across = (n + TILE - 1) / TILE;
    unsigned first = blockIdx.x / (GROUP * across) * GROUP, within = blockIdx.x % (GROUP * across);
    unsigned height = min(down - first, GROUP), last_height = (down - 1) % GROUP + 1;
    size_t top = (first + within % height) * TILE, left = within / last_height * TILE;
    if (across == 1)
        left = 0;
    for (size_t row = top; row < min(top + TILE, m) && left + threadIdx.x < n; row++) {
        float sum = 0;
        for (size_t i = 0; i < k; i++)
            sum += a[row * k + i] * b[i * n + left + threadIdx.x];
        c[row * n + left + threadIdx.x] = sum;
    }
}

void matmul_student(const float *a, const float *b, float *c, size_t m, size_t n, size_t k)
{
    multiply<<<blocks_for(m, TILE) * blocks_for(n, TILE), TILE>>>(a, b, c, m, n, k);
}
