// Vector add, as the driver, the grader and the estimate know it.

#include "grader/levels.h"
#include "vecadd.h"

#pragma weak vecadd_student

static size_t n;
static const Operand *a, *b, *c;

static void operands(Shape shape)
{
    n = shape.n[0];
    a = input("a", 1, n, FLOATS);
    b = input("b", 1, n, FLOATS);
    c = output("c", 1, n, FLOATS);
}

static void call(AnyFunction *function)
{
    AS(vecadd_student, function)(a->data, b->data, c->data, n);
}

static Answer answer(size_t i)
{
    Answer sum = {0};
    add_term(&sum, at(a, i));
    add_term(&sum, at(b, i));
    return sum;
}

// 2^24 + 1 is the first whole number that a float cannot hold.
static const Shape huge[] = {{{(1 << 24) + 1}}, {{(1 << 28) - 1}}, {{1 << 28}}, {{0}}};
static const Shape beyond[] = {{{(1UL << 31) + 5}}, {{(1UL << 32) + 5}}, {{0}}};
static const Ragged rungs[] = {ALWAYS(4099), ALWAYS(65537), TRY(1048579), TRY(16777259), TRY(0)};

static const Level levels[] = {
    {.name = "right", .points = 4},
    {"fills the card", 2, .goals = {FILLS_THE_CARD()}},
    {"coalesced", 2, .goals = {AT_MOST(4, UNUSED_BYTES, "element")}},
    {"16 bytes a load", 2, .goals = {AT_MOST(0.5, NARROW_BYTES, "element")}},
    {0},
};

const Spec spec = {
    .name = "ex1_vecadd",
    .title = "Vector add",
    .tasks = {{
        .name = "vecadd_student",
        .function = vecadd_student,
        .sides = {"n"},
        .full = {{1 << 28}},
        .operands = operands,
        .call = call,
        .answer = answer,
        .flops_per_step = 1,
        .huge = huge,
        .beyond = beyond,
        .rungs = rungs,
        .small = {{100000}},
        .explained = {{8192}},
    }},
    .levels = levels,
};
