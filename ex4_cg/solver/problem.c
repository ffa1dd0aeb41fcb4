#include "context.h"
#include "sparse/matrix_market.h"

enum {
    VECTORS = 19,            // of doubles, that the host holds in all
    ITERATIONS_PER_NODE = 4, // along the mesh's side: about what the built-in problem takes
};

// What the files held.
static Csr given_matrix;
static double *given_b, *given_guess;

static void read_given_matrix(Context *c)
{
    Message asymmetry, error;
    if (!read_square_matrix((Source){.name = c->settings.matrix}, &given_matrix, &asymmetry,
                            &error))
        fail(EXIT_USAGE, "%s", error.text);
    if (asymmetry.text[0] && c->settings.method->needs_definite)
        fail(EXIT_USAGE, "%s; CG needs a symmetric one, so try --method gmres", asymmetry.text);
    c->problem.symmetric = !asymmetry.text[0];

    if (!c->settings.rhs && rows_sum_to_zero(&given_matrix))
        fail(EXIT_USAGE,
             "%s: the rows sum to zero, so the matrix is singular, and the usual b = A·1 is 0; "
             "give --rhs",
             c->settings.matrix);
    if (!csr_store_diagonal(&given_matrix))
        fail(EXIT_USAGE, "%s: there is no room for the zeros on its diagonal", c->settings.matrix);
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

void read_problem(Context *c, Options *options)
{
    size_t grid = options->size.n[0];
    c->problem.symmetric = c->settings.wind == 0;
    if (c->settings.matrix)
        read_given_matrix(c);
    else if (options->size_given && mesh_nonzeros((double)grid) > INT_MAX)
        fail(EXIT_USAGE, "--size %zu is too large: a matrix can have %d nonzeros", grid, INT_MAX);

    size_t rows = c->settings.matrix ? given_matrix.rows : grid * grid;
    given_b = read_given_vector(c->settings.rhs, rows);
    given_guess = read_given_vector(c->settings.x0, rows);
    if (c->settings.matrix || given_b || given_guess) // then the size cannot change
        options->file = c->settings.matrix ? c->settings.matrix : text_of("%zu", grid);
}

static double likely_iterations(const Context *c, double grid, double rows, double cycle)
{
    double unrestarted = c->settings.matrix ? rows : ITERATIONS_PER_NODE * grid;
    return cycle > 0 ? fmax(unrestarted, ITERATIONS_PER_NODE * rows / cycle) : unrestarted;
}

Cost problem_cost(const Context *c, Shape shape)
{
    double grid = (double)shape.n[0];
    double rows = c->settings.matrix ? (double)given_matrix.rows : grid * grid;
    double nonzeros = c->settings.matrix ? (double)given_matrix.nonzeros : mesh_nonzeros(grid);
    double dense = c->settings.dense ? rows * rows : 0;
    double limit = iteration_limit(c, rows), history = c->settings.history ? limit : 0;

    const Method *method = c->settings.method;
    double cycle = method->histories ? cycle_length(c, rows) : 0;
    double kept = (double)method->histories * (cycle + 1) * rows; // numbers
    double entries = method->transposes ? 2 * nonzeros : nonzeros;

    double likely = likely_iterations(c, grid, rows, cycle);
    double iterations = c->settings.fixed_count ? limit : fmin(limit, likely);
    return (Cost){
        .bytes = sizeof(int) * entries +
                 sizeof(double) * (entries + dense + kept + VECTORS * rows + 2 * history),
        .work = iterations,
        .steps = iterations * (fmax(entries, dense) + 2 * rows * fmin(cycle, iterations)),
    };
}

void allocate_problem(Context *c, Shape shape)
{
    Problem *problem = &c->problem;
    size_t grid = shape.n[0], n = c->settings.matrix ? given_matrix.rows : grid * grid;
    size_t nonzeros =
        c->settings.matrix ? given_matrix.nonzeros : (size_t)mesh_nonzeros((double)grid);
    problem->a = (Csr){
        .rows = n,
        .cols = n,
        .nonzeros = nonzeros,
        .row_start = host_array("row_start", 1, n + 1, sizeof(int), INPUT),
        .column = host_array("column", 1, nonzeros, sizeof(int), INPUT),
        .value = host_array("value", 1, nonzeros, sizeof(double), INPUT),
    };
    problem->b = host_array("b", 1, n, sizeof(double), SCRATCH);
    problem->guess = host_array("x0", 1, n, sizeof(double), SCRATCH);
    problem->exact = given_b ? NULL : host_array("exact", 1, n, sizeof(double), SCRATCH);
    problem->row_size = host_array("row_size", 1, n, sizeof(double), SCRATCH);
    if (c->settings.jacobi)
        problem->inverse_diagonal = host_array("inverse_diagonal", 1, n, sizeof(double), INPUT);
    if (c->settings.dense)
        problem->dense = host_array("dense", n, n, sizeof(double), INPUT);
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

static void invert_diagonal(Problem *problem, bool must_be_positive)
{
    problem->bad_diagonal = 0;
    for (size_t i = 0; i < problem->a.rows; i++) {
        double entry = csr_entry(&problem->a, i, i);
        problem->inverse_diagonal[i] = 1 / entry;
        if ((must_be_positive ? entry <= 0 : entry == 0) && !problem->bad_diagonal)
            problem->bad_diagonal = i + 1;
    }
}

void fill_dense(Problem *problem)
{
    const Csr *a = &problem->a;
    if (!problem->dense)
        return;
    memset(problem->dense, 0, a->rows * a->cols * sizeof(double));
    for (size_t i = 0; i < a->rows; i++)
        for (int j = a->row_start[i]; j < a->row_start[i + 1]; j++)
            problem->dense[i * a->cols + (size_t)a->column[j]] = a->value[j];
}

void fill_problem(Context *c)
{
    Problem *problem = &c->problem;
    size_t n = problem->a.rows, grid = (size_t)lround(sqrt((double)n));
    double *scratch = problem->guess, *exact = problem->exact ? problem->exact : scratch;
    if (c->settings.matrix)
        take_given_matrix(&problem->a, problem->b, exact);
    else
        assemble(grid, &problem->a, problem->b, exact);
    if (c->settings.wind != 0)
        add_wind(grid, c->settings.wind, &problem->a, problem->b);

    scale_problem(problem, scratch);
    fill_dense(problem);
    if (c->settings.jacobi)
        invert_diagonal(problem, c->settings.method->needs_definite);
    for (size_t i = 0; i < n; i++) {
        problem->b[i] = given_b ? given_b[i] : problem->b[i];
        problem->guess[i] = given_guess ? given_guess[i] : 0;
    }
}
