// Matrix × matrix in fp16, as the grader knows it.

#include "grader/levels.h"
#include "matmul16.h"

#pragma weak matmul16_student

static size_t m, n, k;
static const Operand *a, *b, *c;

static void operands(Shape shape)
{
    m = shape.n[0];
    n = shape.n[1];
    k = shape.n[2];
    a = input("a", m, k, HALVES);
    b = input("b", k, n, HALVES);
    c = output("c", m, n, FLOATS);
}

static void call(AnyFunction *function)
{
    AS(matmul16_student, function)(a->data, b->data, c->data, m, n, k);
}

static Answer answer(size_t entry)
{
    size_t row = entry / n, col = entry % n;
    Answer sum = {0};
    for (size_t i = 0; i < k; i++)
        add_term(&sum, at(a, row * k + i) * at(b, i * n + col));
    return sum;
}

static double steps(void)
{
    return (double)m * (double)n * (double)k;
}

// clang-format off
static const Ragged ragged[] = {
    ALWAYS(16, 16, 16), TRY(16, 16, 32), TRY(16, 32, 16), TRY(32, 16, 16), ALWAYS(32, 48, 80),
    TRY(48, 32, 48), TRY(64, 64, 64), TRY(80, 16, 144), ALWAYS(144, 80, 16), TRY(80, 144, 48), TRY(0),
};
static const Shape bulky[] = {{{128, 128, 32}}, {{256, 128, 64}}, {{272, 304, 80}}, {{0}}};
static const Shape large[] = {
    {{16, 16, 65552}}, {{65552, 16, 16}}, {{16, 65552, 16}}, {{272, 304, 144}}, {{384, 512, 256}}, {{0}},
};

static const Level levels[] = {
    {.name = "right", .points = 3},
    // An idle mma_sync would meet the first goal. Only fragments make the second easy.
    {"tensor cores", 4, .goals = {
        AT_LEAST(0.9, TENSOR_MULTIPLY_ADDS, "multiply-add"),
        AT_MOST(0.6, LOADED_BYTES, "multiply-add"),
        FILLS_THE_CARD(),
    }},
    {"shared tiles", 3, .goals = {AT_MOST(0.15, GLOBAL_BYTES, "multiply-add")}},
    {0},
};
// clang-format on

const Spec spec = {
    .name = "matmul16",
    .title = "Matrix × matrix in fp16",
    .tasks = {{
        .name = "matmul16_student",
        .function = matmul16_student,
        .sides = {"m", "n", "k"},
        .full = {{4096, 4096, 4096}},
        .operands = operands,
        .call = call,
        .answer = answer,
        .multiple = 16,
        .steps = steps,
        .flops_per_step = 2,
        .unit = FLOPS,
        .ragged = ragged,
        .bulky = bulky,
        .large = large,
        .round = {{64, 64, 64}},
        .effort = 0.5,
    }},
    .levels = levels,
};
