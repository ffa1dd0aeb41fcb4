// The split rungs on the inputs that the driver never makes: tiny, huge, uneven and not finite.
// Where one splits, it must be as accurate as cublasSgemm, or without cuBLAS as double-buffer.
// Where it cannot, it must be plain fp32.

#include "../../ex3_matmul/rungs.h"
#include "../test.h"
#include "harness/harness.h"
#include "harness/needs.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <vector>

static const size_t MOST_K = 8192;

static const struct {
    const char *name;
    Matmul *run;
} rungs[] = {{"fp32-split", matmul_split}, {"mma-split", matmul_mma_split}};
static const size_t RUNGS = sizeof rungs / sizeof *rungs;

static bool with_cublas;
static size_t m, n, k, stride; // every stride-th row is compared
static float *a, *b, *split[RUNGS], *plain, *peer;
static float *device_a, *device_b, *device_c;

static float uniform(void)
{
    return (float)(2 * drand48() - 1);
}

static float positive(void)
{
    return (float)drand48();
}

static float normal(void)
{
    return (float)(sqrt(-2 * log(1 - drand48())) * cos(2 * M_PI * drand48()));
}

// Positive, and a few terms make up most of each sum: the worst case for truncation.
static float log_normal(void)
{
    return expf(2 * normal());
}

static void fill(size_t depth, float (*random)(void), float a_scale, float b_scale)
{
    k = depth;
    srand48(1);
    for (size_t i = 0; i < m * k; i++)
        a[i] = random() * a_scale;
    for (size_t i = 0; i < k * n; i++)
        b[i] = random() * b_scale;
}

static void multiply(Matmul *matmul, float *c)
{
    CUDA_CHECK(cudaMemset(device_c, 0x7f, m * n * sizeof(float)));
    matmul(device_a, device_b, device_c, m, n, k);
    CUDA_CHECK(cudaMemcpy(c, device_c, m * n * sizeof(float), cudaMemcpyDeviceToHost));
}

static void multiply_every_way(void)
{
    CUDA_CHECK(cudaMemcpy(device_a, a, m * k * sizeof(float), cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(device_b, b, k * n * sizeof(float), cudaMemcpyHostToDevice));
    for (size_t rung = 0; rung < RUNGS; rung++)
        if (can_run((AnyFunction *)rungs[rung].run)) {
            matmul_split_prepare(device_a, device_b, device_c, m, n, k);
            multiply(rungs[rung].run, split[rung]);
            workspace_reset();
        }
    multiply(matmul_double_buffer, plain);
    if (with_cublas)
        multiply(matmul_cublas, peer);
}

// The root mean square of the errors, each as a share of the sum of its terms' magnitudes.
static double error_of(const float *c)
{
    double squares = 0, count = 0;
    for (size_t row = 0; row < m; row += stride) {
        std::vector<double> value(n), magnitude(n);
        for (size_t i = 0; i < k; i++)
            for (size_t col = 0; col < n; col++) {
                double term = (double)a[row * k + i] * b[i * n + col];
                value[col] += term;
                magnitude[col] += fabs(term);
            }
        for (size_t col = 0; col < n; col++, count++)
            squares += pow((c[row * n + col] - value[col]) / magnitude[col], 2);
    }
    return sqrt(squares / count);
}

// Of the entries first, first + step, and so on: how many have the bits of plain fp32?
static size_t same_as_plain(const float *c, size_t first, size_t step, size_t count)
{
    size_t same = 0;
    for (size_t i = first; i < first + count * step; i += step)
        same += memcmp(&c[i], &plain[i], sizeof(float)) == 0;
    return same;
}

static void expect_accuracy(const char *inputs)
{
    multiply_every_way();
    double theirs = error_of(peer);
    for (size_t rung = 0; rung < RUNGS; rung++) {
        if (!can_run((AnyFunction *)rungs[rung].run))
            continue;
        double ours = error_of(split[rung]);
        bool was_split = same_as_plain(split[rung], 0, 1, m * n) < m * n / 2;
        check(ours <= theirs && was_split, "%s, k = %zu, %s: error %.2g, fp32's %.2g%s",
              rungs[rung].name, k, inputs, ours, theirs, was_split ? "" : "; it fell back");
    }
}

static void expect_fallback(const char *inputs, size_t first, size_t step, size_t count)
{
    multiply_every_way();
    for (size_t rung = 0; rung < RUNGS; rung++)
        if (can_run((AnyFunction *)rungs[rung].run))
            check(same_as_plain(split[rung], first, step, count) == count, "%s falls back on %s",
                  rungs[rung].name, inputs);
}

static void test_depths(void)
{
    const size_t depths[] = {64, 65, 256, 512, 1025, 4096, MOST_K};
    for (size_t depth : depths) {
        fill(depth, uniform, 1, 1);
        expect_accuracy("uniform");
        fill(depth, positive, 1, 1);
        expect_accuracy("all positive");
        fill(depth, log_normal, 1, 1);
        expect_accuracy("log-normal");
    }
}

static void test_scales(size_t depth)
{
    fill(depth, normal, 1, 1);
    expect_accuracy("normal");
    fill(depth, uniform, 1e-30f, 1e30f);
    expect_accuracy("1e-30 times 1e30");
    fill(depth, uniform, 1e30f, 1);
    expect_accuracy("1e30 times 1");
    fill(depth, uniform, 1, 1e-30f);
    expect_accuracy("1 times 1e-30");

    fill(depth, uniform, 1, 1);
    for (size_t i = 0; i < m * k; i++)
        a[i] *= powf(10, (float)(i / k % 41) - 20);
    for (size_t i = 0; i < k * n; i++)
        b[i] *= powf(10, (float)(i % n % 21) - 10);
    expect_accuracy("rows from 1e-20 to 1e20, columns from 1e-10 to 1e10");
}

static void test_fallback(void)
{
    const size_t row = m / 3, col = n - 1;
    const struct {
        const char *in_a, *in_b;
        float value;
    } spoilers[] = {{"a row of too wide a range", "a column of too wide a range", 1e20f},
                    {"an infinity in A", "an infinity in B", -INFINITY},
                    {"a NaN in A", "a NaN in B", NAN}};
    for (const auto &spoiler : spoilers) {
        fill(66, uniform, 1, 1);
        a[row * k + 65] = spoiler.value;
        expect_fallback(spoiler.in_a, row * n, 1, n);
        fill(66, uniform, 1, 1);
        b[65 * n + col] = spoiler.value;
        expect_fallback(spoiler.in_b, col, n, m);
    }
    fill(63, uniform, 1, 1);
    expect_fallback("k = 63", 0, 1, m * n);
}

int main(void)
{
    card_open("ex3_matmul");
    for (const auto &rung : rungs)
        if (!can_run((AnyFunction *)rung.run))
            skip(rung.name, "this card cannot run it");
    if (!can_run((AnyFunction *)matmul_mma_split))
        return 0;

    // Large enough that cuBLAS uses its usual kernel, or else small enough for the emulator.
    with_cublas = can_run((AnyFunction *)matmul_cublas);
    m = with_cublas ? 2049 : 45, n = m + 2, stride = with_cublas ? 128 : 1;
    a = new float[m * MOST_K], b = new float[MOST_K * n], plain = new float[m * n];
    peer = with_cublas ? new float[m * n] : plain;
    for (float *&c : split)
        c = new float[m * n];
    CUDA_CHECK(cudaMalloc(&device_a, m * MOST_K * sizeof(float)));
    CUDA_CHECK(cudaMalloc(&device_b, MOST_K * n * sizeof(float)));
    CUDA_CHECK(cudaMalloc(&device_c, m * n * sizeof(float)));

    if (with_cublas)
        test_depths();
    test_scales(with_cublas ? 515 : 131);
    test_fallback();
    return 0;
}
