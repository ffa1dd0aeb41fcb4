// A product too large to compare entry by entry is still checked in full.

#include "../../ex3_matmul/rungs.h"
#include "../../ex3_matmul/verify.h"
#include "../test.h"
#include <math.h>
#include <string.h>

enum { M = 401, N = 399, K = 257 };
static float (*c)[N];

static void multiply(Pass pass)
{
    instance_fill(pass, 1);
    instance_call(matmul_cpu, ON_HOST);
}

static Result verify(void)
{
    static const Variant variant = {.name = "test"};
    Result result = result_new(&variant, FP32);
    verify_product(&result);
    return result;
}

static void expect_found(int row, int col, float error)
{
    char place[32];
    snprintf(place, sizeof place, "c[%d][%d]", row, col);
    float right = c[row][col];
    c[row][col] += error;
    Result result = verify();
    check(result.status == FAILED && strstr(result.note, place), "an error of %g in %s is found",
          error, place);
    c[row][col] = right;
}

int main(void)
{
    instance_begin(with_defaults(&spec.tasks[0]), (Shape){{M, N, K}});
    c = instance.output->host;
    check(check_takes_samples(), "the product is too large to compare in full");

    multiply(EXACT_PASS);
    check(verify().status == PASSED, "Freivalds' test passes a right product");
    expect_found(123, 321, 1);
    expect_found(200, 7, 0.5F);
    expect_found(M - 1, N - 1, NAN);
    c[9][10] += 3;
    c[9][11] -= 3;
    check(verify().status == FAILED, "errors that cancel in a row's sum are found");

    multiply(TIMED_PASS);
    check(verify().status == PASSED, "sampling passes a right product");
    expect_found(0, N - 1, 1e-3F);
    expect_found(M - 1, 0, 1e-3F);
    return 0;
}
