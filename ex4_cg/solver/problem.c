#include "context.h"
#include "sparse/matrix_market.h"

enum {
    VECTORS = 19,            // of doubles, that the host holds in all
    ITERATIONS_PER_NODE = 4, // along the mesh's side: about what the built-in problem takes
};

Problem problem;

// What the files held.
static Csr given_matrix;
static double *given_b, *given_guess;

static void read_given_matrix(void)
{
    Message asymmetry, error;
    if (!read_square_matrix((Source){.name = settings.matrix}, &given_matrix, &asymmetry, &error))
        fail(EXIT_USAGE, "%s", error.text);
    if (asymmetry.text[0] && settings.method->needs_definite)
        fail(EXIT_USAGE, "%s; CG needs a symmetric one, so try --method gmres", asymmetry.text);
    problem.symmetric = !asymmetry.text[0];

    if (!settings.rhs && rows_sum_to_zero(&given_matrix))
        fail(EXIT_USAGE,
             "%s: the rows sum to zero, so the matrix is singular, and the usual b = A·1 is 0; "
             "give --rhs",
             settings.matrix);
    if (!csr_store_diagonal(&given_matrix))
        fail(EXIT_USAGE, "%s: there is no room for the zeros on its diagonal", settings.matrix);
}

static double *read_given_vector(const char *path, size_t length)
{
    if (!path)
        return NULL;
    Message error;
    double *vector = calloc(length, sizeof *vector);
    if (!vector)
        fail(EXIT_USAGE, "%s: there is no memory for %zu numbers", path, length);
    if (!read_vector((Source){.name = path}, vector, length, &error))
        fail(EXIT_USAGE, "%s", error.text);
    return vector;
}

void read_problem(Options *options)
{
    size_t grid = options->size.n[0];
    problem.symmetric = settings.wind == 0;
    if (settings.matrix)
        read_given_matrix();
    else if (options->size_given && mesh_nonzeros((double)grid) > INT_MAX)
        fail(EXIT_USAGE, "--size %zu is too large: a matrix can have %d nonzeros", grid, INT_MAX);

    size_t rows = settings.matrix ? given_matrix.rows : grid * grid;
    given_b = read_given_vector(settings.rhs, rows);
    given_guess = read_given_vector(settings.x0, rows);
    if (settings.matrix || given_b || given_guess) // then the size cannot change
        options->file = settings.matrix ? settings.matrix : text_of("%zu", grid);
}

static double likely_iterations(double grid, double rows, double cycle)
{
    double unrestarted = settings.matrix ? rows : ITERATIONS_PER_NODE * grid;
    return cycle > 0 ? fmax(unrestarted, ITERATIONS_PER_NODE * rows / cycle) : unrestarted;
}

Cost problem_cost(Shape shape)
{
    double grid = (double)shape.n[0];
    double rows = settings.matrix ? (double)given_matrix.rows : grid * grid;
    double nonzeros = settings.matrix ? (double)given_matrix.nonzeros : mesh_nonzeros(grid);
    double dense = settings.dense ? rows * rows : 0;
    double limit = iteration_limit(rows), history = settings.history ? limit : 0;

    const Method *method = settings.method;
    double cycle = method->histories ? cycle_length(rows) : 0;
    double kept = (double)method->histories * (cycle + 1) * rows; // numbers
    double entries = method->transposes ? 2 * nonzeros : nonzeros;

    double likely = likely_iterations(grid, rows, cycle);
    double iterations = settings.fixed_count ? limit : fmin(limit, likely);
    return (Cost){
        .bytes = sizeof(int) * entries +
                 sizeof(double) * (entries + dense + kept + VECTORS * rows + 2 * history),
        .work = iterations,
        .steps = iterations * (fmax(entries, dense) + 2 * rows * fmin(cycle, iterations)),
    };
}

void allocate_problem(Shape shape)
{
    size_t grid = shape.n[0], n = settings.matrix ? given_matrix.rows : grid * grid;
    size_t nonzeros = settings.matrix ? given_matrix.nonzeros : (size_t)mesh_nonzeros((double)grid);
    problem.a = (Csr){
        .rows = n,
        .cols = n,
        .nonzeros = nonzeros,
        .row_start = host_array("row_start", 1, n + 1, sizeof(int), INPUT),
        .column = host_array("column", 1, nonzeros, sizeof(int), INPUT),
        .value = host_array("value", 1, nonzeros, sizeof(double), INPUT),
    };
    problem.b = host_array("b", 1, n, sizeof(double), SCRATCH);
    problem.guess = host_array("x0", 1, n, sizeof(double), SCRATCH);
    problem.exact = given_b ? NULL : host_array("exact", 1, n, sizeof(double), SCRATCH);
    problem.row_size = host_array("row_size", 1, n, sizeof(double), SCRATCH);
    if (settings.jacobi)
        problem.inverse_diagonal = host_array("inverse_diagonal", 1, n, sizeof(double), INPUT);
    if (settings.dense)
        problem.dense = host_array("dense", n, n, sizeof(double), INPUT);
}

// The user's matrix, with b = A·1.
static void take_given_matrix(Csr *a, double *b, double *exact)
{
    memcpy(a->row_start, given_matrix.row_start, (a->rows + 1) * sizeof *a->row_start);
    memcpy(a->column, given_matrix.column, a->nonzeros * sizeof *a->column);
    memcpy(a->value, given_matrix.value, a->nonzeros * sizeof *a->value);
    for (size_t i = 0; i < a->rows; i++)
        exact[i] = 1;
    csr_multiply(a, exact, b);
}

static void invert_diagonal(void)
{
    problem.bad_diagonal = 0;
    for (size_t i = 0; i < problem.a.rows; i++) {
        double entry = csr_entry(&problem.a, i, i);
        problem.inverse_diagonal[i] = 1 / entry;
        if ((settings.method->needs_definite ? entry <= 0 : entry == 0) && !problem.bad_diagonal)
            problem.bad_diagonal = i + 1;
    }
}

void fill_dense(void)
{
    const Csr *a = &problem.a;
    if (!problem.dense)
        return;
    memset(problem.dense, 0, a->rows * a->cols * sizeof(double));
    for (size_t i = 0; i < a->rows; i++)
        for (int j = a->row_start[i]; j < a->row_start[i + 1]; j++)
            problem.dense[i * a->cols + (size_t)a->column[j]] = a->value[j];
}

void fill_problem(void)
{
    size_t n = problem.a.rows, grid = (size_t)lround(sqrt((double)n));
    double *scratch = problem.guess, *exact = problem.exact ? problem.exact : scratch;
    if (settings.matrix)
        take_given_matrix(&problem.a, problem.b, exact);
    else
        assemble(grid, &problem.a, problem.b, exact);
    if (settings.wind != 0)
        add_wind(grid, settings.wind, &problem.a, problem.b);

    scale_problem(scratch);
    fill_dense();
    if (settings.jacobi)
        invert_diagonal();
    for (size_t i = 0; i < n; i++) {
        problem.b[i] = given_b ? given_b[i] : problem.b[i];
        problem.guess[i] = given_guess ? given_guess[i] : 0;
    }
}
