// Scan, as the grader knows it.

#include "grader/levels.h"
#include "scan.h"

#pragma weak scan_student

static size_t n;
static const Operand *x, *sums;

static void operands(Shape shape)
{
    n = shape.n[0];
    x = input("x", 1, n, INTS);
    sums = output("sums", 1, n, INTS);
}

static void call(AnyFunction *function)
{
    AS(scan_student, function)(x->data, sums->data, n);
}

static void answers(Answer *entries)
{
    double sum = 0;
    for (size_t i = 0; i < n; i++)
        entries[i].value = sum += at(x, i);
}

static const Level levels[] = {
    {.name = "right", .points = 4},
    {"fills the card", 3, .goals = {FILLS_THE_CARD()}},
    {"work-efficient", 3, .goals = {AT_MOST(25, GLOBAL_BYTES, "element")}},
    {0},
};

const Spec spec = {
    .name = "scan",
    .title = "Scan",
    .tasks = {{
        .name = "scan_student",
        .function = scan_student,
        .sides = {"n"},
        .full = {{1 << 26}},
        .operands = operands,
        .call = call,
        .answers = answers,
        .advice = "Each sum includes its own element, and the totals of all the blocks before it.",
    }},
    .levels = levels,
};
