#include "verify.h"

// A row of integers times x, modulo 2^64, where nothing is rounded. Anything that is not an integer
// of fp32 counts as 2^30, which no right entry is.
static uint64_t row_times(const float *row, const uint64_t *x, size_t n)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < n; i++) {
        bool whole = fabsf(row[i]) <= 0x1p24F && (float)(int32_t)row[i] == row[i];
        sum += (uint64_t)(int64_t)(whole ? row[i] : 0x1p30F) * x[i];
    }
    return sum;
}

// Freivalds' test: if C = A B, then C x = A (B x), and that takes three matrix × vector products.
// With a random x, a wrong row slips through less than once in 2^33 tries.
// Returns the first wrong row, or m.
static size_t first_wrong_row(const float *a, const float *b, const float *c, size_t m, size_t n,
                              size_t k)
{
    uint64_t *x = malloc((n + k) * sizeof *x);
    if (!x)
        fail(EXIT_USAGE, "the host has no room to check the product; try a smaller --size");
    uint64_t *bx = x + n;
    for (size_t col = 0; col < n; col++)
        x[col] = random_bits(0, col);

#pragma omp parallel for if (k * n > WORTH_THREADS)
    for (size_t i = 0; i < k; i++)
        bx[i] = row_times(b + i * n, x, n);

    size_t first = m;
#pragma omp parallel for reduction(min : first) if (m * (n + k) > WORTH_THREADS)
    for (size_t row = 0; row < m; row++)
        if (row < first && row_times(c + row * n, x, n) != row_times(a + row * k, bx, k))
            first = row;
    free(x);
    return first;
}

void verify_product(Result *result)
{
    if (instance.pass == TIMED_PASS || result->status != PASSED || !check_takes_samples()) {
        check_output(result);
        return;
    }
    const Operand *a = &instance.operands[0], *b = &instance.operands[1], *c = instance.output;
    size_t row = first_wrong_row(a->host, b->host, c->host, c->rows, c->cols, a->cols);
    if (row < c->rows) {
        check_row(row, result); // names the entry
        result_fail(result, "row %zu of c is wrong", row);
    }
}
