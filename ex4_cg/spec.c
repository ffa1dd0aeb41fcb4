// The three steps of conjugate gradients that a student writes: each alone, and then in a solve.

#include "cg.h"
#include "gpu.h"
#include "grader/levels.h"
#include <stdio.h>

#pragma weak spmv_student
#pragma weak dot_student
#pragma weak axpy_student

// The timed solve has 512² unknowns, and takes about 2000 iterations.
enum { GRID = 512, UNKNOWNS = GRID * GRID, ITERATIONS_OF_A_SOLVE = 2000 };

static const Shape huge[] = {
    {{(1 << 22) + 5}}, {{(1 << 24) + 1}}, {{(1 << 28) - 1}}, {{1 << 28}}, {{0}}};

static size_t n;
static const Operand *row_start, *column, *value, *alpha, *x, *y, *result;

static void declare_matrix(size_t nonzeros)
{
    row_start = input("row_start", 1, n + 1, INTS);
    column = input("column", 1, nonzeros, INTS);
    value = input("value", 1, nonzeros, DOUBLES);
}

// ---- y = A x, for a matrix that is not symmetric, and whose rows are of every length ----

// Most rows are short and some are empty. A few outgrow a warp, and the last outgrows a block, or
// shared memory. A launcher may go by the mean length, so two of the bulky sizes have fewer entries
// than rows, and at the others every row is long. The full size has the timed solve's shape.
enum { FEW_MOSTLY_EMPTY = 10, MANY_MOSTLY_EMPTY = 2500 };
static const Shape bulky[] = {{{FEW_MOSTLY_EMPTY}},
                              {{MANY_MOSTLY_EMPTY}},
                              {{16}},
                              {{28}},
                              {{56}},
                              {{112}},
                              {{200}},
                              {{1000}},
                              {{0}}};

static bool is_bulky(void)
{
    const Shape *shape = bulky;
    while (shape->n[0] != 0 && shape->n[0] != n)
        shape++;
    return shape->n[0] != 0;
}

static size_t row_length(size_t row)
{
    if (n == UNKNOWNS)
        return 9;
    if (n == FEW_MOSTLY_EMPTY || n == MANY_MOSTLY_EMPTY) // both ends, and runs longer than a block
        return (row % 7 == 1 || row % 7 == 4) && (row < 400 || row > 2300) ? 3 + n / 250 : 0;
    size_t length = is_bulky()      ? n / 2 + random_bits(1, row) % (n / 2)
                    : row == n - 1  ? (n < 20000 ? n : 1100)
                    : row % 64 == 5 ? 30 + random_bits(1, row) % 40
                                    : (row + 1) * 3 % 7;
    return length < n ? length : n;
}

static void spmv_operands(Shape shape)
{
    n = shape.n[0];
    size_t nonzeros = 0;
    for (size_t row = 0; row < n; row++)
        nonzeros += row_length(row);
    declare_matrix(nonzeros);
    x = input("x", 1, n, DOUBLES);
    y = output("y", 1, n, DOUBLES);
}

// The k-th of the nine nodes around this one, or around the nearest that has all nine.
static size_t neighbour(size_t node, size_t k)
{
    size_t corner = node < GRID + 1 ? 0 : node - GRID - 1, last = n - 2 * (size_t)GRID - 3;
    return (corner < last ? corner : last) + k / 3 * GRID + k % 3;
}

// Otherwise a row's k-th column lies somewhere in the k-th of equal stretches, so the columns
// ascend.
static void choose_columns(Pass pass)
{
    (void)pass;
    int *starts = row_start->host, *columns = column->host, j = 0;
    for (size_t row = 0; row < n; row++) {
        starts[row] = j;
        for (size_t k = 0, length = row_length(row); k < length; k++, j++) {
            size_t first = k * n / length, next = (k + 1) * n / length;
            columns[j] = (int)(n == UNKNOWNS ? neighbour(row, k)
                                             : first + random_bits(2, (size_t)j) % (next - first));
        }
    }
    starts[n] = j;
}

static void spmv_call(AnyFunction *function)
{
    AS(spmv_student, function)(row_start->data, column->data, value->data, x->data, y->data, n);
}

static Answer spmv_answer(size_t row)
{
    Answer sum = {0};
    for (size_t j = (size_t)at(row_start, row); j < (size_t)at(row_start, row + 1); j++)
        add_term(&sum, at(value, j) * at(x, (size_t)at(column, j)));
    return sum;
}

// ---- *result = x·y ----

static void dot_operands(Shape shape)
{
    n = shape.n[0];
    x = input("x", 1, n, DOUBLES);
    y = input("y", 1, n, DOUBLES);
    result = output("result", 1, 1, DOUBLES);
}

static void dot_call(AnyFunction *function)
{
    AS(dot_student, function)(x->data, y->data, result->data, n);
}

static Answer dot_answer(size_t entry)
{
    (void)entry;
    Answer sum = {0};
    for (size_t i = 0; i < n; i++)
        add_term(&sum, at(x, i) * at(y, i));
    return sum;
}

// ---- y += alpha x ----

static void axpy_operands(Shape shape)
{
    n = shape.n[0];
    alpha = input("alpha", 1, 1, DOUBLES);
    x = input("x", 1, n, DOUBLES);
    y = updated("y", 1, n, DOUBLES);
}

static void axpy_call(AnyFunction *function)
{
    AS(axpy_student, function)(at(alpha, 0), x->data, y->data, n);
}

static Answer axpy_answer(size_t i)
{
    Answer sum = {0};
    add_term(&sum, at(y, i));
    add_term(&sum, at(alpha, 0) * at(x, i));
    return sum;
}

// ---- A solve, where calls follow each other at one size, and x·x has one vector twice ----

// A is made of equal tridiagonal blocks, so CG ends in as many iterations as a block has rows.
static size_t block_rows;
static const Operand *b, *r, *p, *q;

static void solve_operands(Shape shape)
{
    block_rows = shape.n[0];
    n = (35 / block_rows + 1) * block_rows;
    declare_matrix(3 * n - 2 * n / block_rows);
    b = input("b", 1, n, DOUBLES);
    x = output("x", 1, n, DOUBLES);
    r = scratch("r", 1, n, DOUBLES);
    p = scratch("p", 1, n, DOUBLES);
    q = scratch("q", 1, n, DOUBLES);
    result = scratch("result", 1, 1, DOUBLES);
}

static void make_blocks(Pass pass)
{
    (void)pass;
    int *starts = row_start->host, *columns = column->host, j = 0;
    for (size_t row = 0; row < n; row++) {
        starts[row] = j;
        for (size_t col = row - (row > 0); col <= row + 1; col++)
            if (col / block_rows == row / block_rows) {
                ((double *)value->host)[j] = col == row ? 3 : -1;
                columns[j++] = (int)col;
            }
    }
    starts[n] = j;
}

static double dot(const Operand *one, const Operand *other)
{
    double sum = 0;
    dot_student(one->data, other->data, result->data, n);
    CUDA_CHECK(cudaMemcpy(&sum, result->data, sizeof sum, cudaMemcpyDeviceToHost));
    return sum;
}

// p is the textbook's divided by r·r, which makes every update an axpy.
static void solve(AnyFunction *unused)
{
    (void)unused;
    CUDA_CHECK(cudaMemset(x->data, 0, n * sizeof(double)));
    CUDA_CHECK(cudaMemset(p->data, 0, n * sizeof(double)));
    CUDA_CHECK(cudaMemcpy(r->data, b->data, n * sizeof(double), cudaMemcpyDeviceToDevice));
    for (size_t k = 0; k < block_rows; k++) {
        axpy_student(1 / dot(r, r), r->data, p->data, n);
        spmv_student(row_start->data, column->data, value->data, p->data, q->data, n);
        double step = 1 / dot(p, q);
        axpy_student(step, p->data, x->data, n);
        axpy_student(-step, q->data, r->data, n);
    }
}

static const char *judge_residual(void)
{
    static char wrong[64];
    double rr = 0, bb = 0;
    for (size_t row = 0; row < n; row++) {
        double residual = at(b, row);
        for (size_t j = (size_t)at(row_start, row); j < (size_t)at(row_start, row + 1); j++)
            residual -= at(value, j) * got(x, (size_t)at(column, j));
        rr += residual * residual;
        bb += at(b, row) * at(b, row);
    }
    snprintf(wrong, sizeof wrong, "A x differs from the CPU's b by %.1e of its length",
             sqrt(rr / bb));
    return sqrt(rr / bb) <= 1e-10 ? NULL : wrong;
}

static const Task in_a_solve = {
    .name = "a solve",
    .sides = {"iterations"},
    .full = {{12}},
    .operands = solve_operands,
    .fill = make_blocks,
    .call = solve,
    .judge = judge_residual,
    .advice = "Each function is right alone. Look for something that lasts from one call to the "
              "next,\n  or that goes wrong when x and y are the same vector.",
    .ragged = (const Ragged[]){ALWAYS(2), TRY(12), TRY(0)},
};

// ---- The levels. Coalescing is counted on rows of 64 entries, in blocks on the diagonal ----

enum { ROW_LENGTH = 64 };

static void long_rows_operands(Shape shape)
{
    n = shape.n[0];
    declare_matrix(n * ROW_LENGTH);
    x = input("x", 1, n, DOUBLES);
    y = output("y", 1, n, DOUBLES);
}

static void make_long_rows(Pass pass)
{
    (void)pass;
    int *starts = row_start->host, *columns = column->host;
    for (size_t row = 0; row <= n; row++)
        starts[row] = (int)(row * ROW_LENGTH);
    for (size_t j = 0; j < n * ROW_LENGTH; j++)
        columns[j] = (int)(j / ROW_LENGTH / ROW_LENGTH * ROW_LENGTH + j % ROW_LENGTH);
}

static const Task long_rows_product = {
    .name = "spmv_student",
    .function = spmv_student,
    .sides = {"rows"},
    .full = {{32768}},
    .operands = long_rows_operands,
    .fill = make_long_rows,
    .call = spmv_call,
    .answer = spmv_answer,
};

#define LONG_DOT .task = &spec.tasks[1], .shape = {{1 << 24}}

// clang-format off
static const Level levels[] = {
    {"axpy", 2, .task = &spec.tasks[2]},
    {"spmv", 2, .task = &spec.tasks[0]},
    {"dot", 2, .task = &spec.tasks[1]},
    {"no contention", 2, .goals = {
        AT_MOST(70, ATOMICS, "1000 elements", LONG_DOT),
        FILLS_THE_CARD(LONG_DOT),
    }},
    {"coalesced product", 2, .goals = {
        AT_MOST(10, UNUSED_BYTES, "entry of A", .task = &long_rows_product),
        FILLS_THE_CARD(.task = &long_rows_product),
    }},
    {0},
};
// clang-format on

const Spec spec = {
    .name = "ex4_cg",
    .title = "Conjugate gradients",
    .tasks =
        {{
             .name = "spmv_student",
             .function = spmv_student,
             .sides = {"rows"},
             .full = {{UNKNOWNS}},
             .operands = spmv_operands,
             .fill = choose_columns,
             .call = spmv_call,
             .answer = spmv_answer,
             .flops_per_step = 2,
             .calls = ITERATIONS_OF_A_SOLVE,
             .bulky = bulky,
             .huge = (const Shape[]){{{UNKNOWNS - 1}}, {{UNKNOWNS}}, {{0}}},
             .large =
                 (const Shape[]){
                     {{1000}}, {{MANY_MOSTLY_EMPTY}}, {{16411}}, {{UNKNOWNS}}, {{1048579}}, {{0}}},
             .round = {{256}},
             .effort = 0.3,
         },
         {
             .name = "dot_student",
             .function = dot_student,
             .sides = {"n"},
             .full = {{UNKNOWNS}},
             .operands = dot_operands,
             .call = dot_call,
             .answer = dot_answer,
             .flops_per_step = 2,
             .calls = 2 * ITERATIONS_OF_A_SOLVE,
             .huge = huge,
         },
         {
             .name = "axpy_student",
             .function = axpy_student,
             .sides = {"n"},
             .full = {{UNKNOWNS}},
             .operands = axpy_operands,
             .call = axpy_call,
             .answer = axpy_answer,
             .flops_per_step = 2,
             .calls = 3 * ITERATIONS_OF_A_SOLVE,
             .huge = huge,
             .effort = 0.1,
         }},
    .together = &in_a_solve,
    .levels = levels,
};
