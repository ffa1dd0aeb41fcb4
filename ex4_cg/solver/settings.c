#include "context.h"

enum { ITERATIONS_PER_ROW = 20, MOST_ITERATIONS = 2000000000 };
enum { USUAL_RESTART = 30, UNRESTARTED_ITERATIONS = 2000, STRONGEST_WIND = 1000000 };

static const char *matrix, *rhs, *x0, *history, *out;
static const char *tol, *max_iter, *iterations, *precond, *storage, *method, *restart, *wind;

const ExtraOption extra_options[] = {
    {"--matrix", "FILE", "solve this Matrix Market file; - is standard input", &matrix},
    {"--rhs", "FILE", "the right-hand side b (with --matrix: A times ones)", &rhs},
    {"--x0", "FILE", "the starting guess (zero)", &x0},
    {"--wind", "W", "add convection to the built-in problem, which makes it unsymmetric", &wind},
    {"--method", "NAME", "cg, gmres, bicg, orthomin, orthores or orthodir (cg)", &method},
    {"--restart", "M", "drop the history every M iterations; 0 for never (30)", &restart},
    {"--tol", "T", "stop when the residual is T times the size of b (1e-8)", &tol},
    {"--max-iter", "N", "give up after N iterations (20 times the rows)", &max_iter},
    {"--iterations", "N", "run N iterations, for timing, converged or not", &iterations},
    {"--precond", "none|jacobi", "the preconditioner (none)", &precond},
    {"--storage", "csr|dense", "how the matrix is held (csr)", &storage},
    {"--history", "FILE", "write the residual of each iteration, as CSV", &history},
    {"--out", "FILE", "write x, as a Matrix Market array", &out},
    {0},
};

// NaN if the text is no number.
static double number(const char *text)
{
    char *end;
    double value = strtod(text, &end);
    return end == text || *end ? NAN : value;
}

// For an option with two values: is it the one that is not the default?
static bool chooses(const char *option, const char *text, const char *usual, const char *other)
{
    if (text && strcmp(text, usual) != 0 && strcmp(text, other) != 0)
        fail(EXIT_USAGE, "%s '%s': choose %s or %s", option, text, usual, other);
    return text && strcmp(text, other) == 0;
}

typedef struct {
    const char *option, *path;
    bool written;
} NamedFile;

static bool is_standard(NamedFile file)
{
    return strcmp(file.path, "-") == 0;
}

static void refuse_clash(NamedFile first, NamedFile second)
{
    if (is_standard(first) && is_standard(second)) {
        if (first.written == second.written)
            fail(EXIT_USAGE, "%s and %s cannot both use standard %s", first.option, second.option,
                 first.written ? "output" : "input");
    } else if (second.written && !is_standard(second)) {
        const char *standard = first.written ? "/dev/stdout" : "/dev/stdin";
        if (same_file(is_standard(first) ? standard : first.path, second.path))
            fail(EXIT_USAGE, "%s '%s' would overwrite the file of %s: choose another name",
                 second.option, second.path, first.option);
    }
}

// No output may land on an input, or on another output.
static void refuse_clashes(const Options *options)
{
    const NamedFile files[] = {
        {"--matrix", matrix, false},
        {"--rhs", rhs, false},
        {"--x0", x0, false},
        {"--csv", options->csv, true},
        {"--counts", options->counts, true},
        {"--history", history, true},
        {"--out", out, true},
    };
    for (size_t i = 0; i < sizeof files / sizeof *files; i++)
        for (size_t j = i + 1; j < sizeof files / sizeof *files; j++)
            if (files[i].path && files[j].path)
                refuse_clash(files[i], files[j]);
}

static void refuse_contradictions(const Options *options)
{
    if (iterations && (tol || max_iter))
        fail(EXIT_USAGE, "--iterations runs a fixed count: leave out %s",
             tol ? "--tol" : "--max-iter");
    if (matrix && options->size_given)
        fail(EXIT_USAGE, "--matrix sets the size: leave out --size");
    bool sized = matrix || options->size_given;
    if ((rhs || x0) && !sized)
        fail(EXIT_USAGE, "%s needs --matrix, or the --size that it was made for",
             rhs ? "--rhs" : "--x0");
    if ((out || history) && (options->sweep || (options->check && !sized)))
        fail(EXIT_USAGE, "%s runs many sizes, but --out and --history take one",
             options->sweep ? "--sweep" : "--check");
}

static void refuse_what_the_method_lacks(const Context *c)
{
    const Method *chosen = c->settings.method;
    if (wind && c->settings.matrix)
        fail(EXIT_USAGE, "--wind changes the built-in problem: leave it out, or --matrix");
    if (c->settings.wind != 0 && chosen->needs_definite)
        fail(EXIT_USAGE, "with --wind the matrix is not symmetric; CG needs a symmetric one, so "
                         "try --method gmres");
    if (restart && c->settings.restart != 0 && !chosen->histories)
        fail(EXIT_USAGE, "--method %s keeps no history: leave out --restart", chosen->name);
    if (c->settings.dense && !chosen->takes_dense)
        fail(EXIT_USAGE, "--storage dense is for CG only: leave it out with --method %s",
             chosen->name);
}

void read_settings(Context *c, const Options *options, const Method *find_method(const char *name))
{
    c->settings =
        (Settings){.matrix = matrix, .rhs = rhs, .x0 = x0, .history = history, .out = out};
    c->settings.tolerance = tol ? number(tol) : 1e-8;
    if (!(c->settings.tolerance > 0 && c->settings.tolerance < 1))
        fail(EXIT_USAGE, "--tol '%s': give a number between 0 and 1, such as 1e-8", tol);
    if (max_iter)
        c->settings.max_iterations = option_count("--max-iter", max_iter, 1, MOST_ITERATIONS);
    if (iterations)
        c->settings.max_iterations = option_count("--iterations", iterations, 1, MOST_ITERATIONS);
    c->settings.fixed_count = iterations != NULL;
    c->settings.jacobi = chooses("--precond", precond, "none", "jacobi");
    c->settings.dense = chooses("--storage", storage, "csr", "dense");
    c->settings.method = find_method(method ? method : "cg");
    if (!c->settings.method)
        fail(EXIT_USAGE, "--method '%s': choose cg, gmres, bicg, orthomin, orthores or orthodir",
             method);
    c->settings.restart =
        restart ? option_count("--restart", restart, 0, MOST_ITERATIONS) : USUAL_RESTART;
    c->settings.wind = wind ? number(wind) : 0;
    if (!(fabs(c->settings.wind) <= STRONGEST_WIND))
        fail(EXIT_USAGE, "--wind '%s': give a number from -1e6 to 1e6, such as 5", wind);
    refuse_what_the_method_lacks(c);
    refuse_contradictions(options);
    refuse_clashes(options);
}

double iteration_limit(const Context *c, double rows)
{
    if (c->settings.max_iterations)
        return (double)c->settings.max_iterations;
    // With no restart, each iteration needs room for more history.
    bool keeps_all = c->settings.method->histories && c->settings.restart == 0;
    return fmin(ITERATIONS_PER_ROW * rows, keeps_all ? UNRESTARTED_ITERATIONS : INFINITY);
}

// After as many steps as there are rows, the history spans everything.
double cycle_length(const Context *c, double rows)
{
    double most_iterations = fmax(ITERATIONS_COMPARED, iteration_limit(c, rows));
    return fmin(fmin(rows, most_iterations),
                c->settings.restart ? (double)c->settings.restart : rows);
}
