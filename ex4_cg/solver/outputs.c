// What is kept of the solves: --history, --out, and the line under a table.

#include "context.h"
#include "sparse/matrix_market.h"

static OutputFile *history_file, *out_file;

// The lines of --history, which are kept here since only the last table's count.
static FILE *history;
static char *history_text;
static size_t history_size;

// Of the last variant to pass.
static double *kept_x;
static size_t kept_rows;
static const char *conclusion = "";

void open_outputs(const Context *c)
{
    if (c->settings.out)
        out_file = output_open("--out", c->settings.out);
    if (c->settings.history)
        history_file = output_open("--history", c->settings.history);
}

void forget_solutions(void)
{
    free(kept_x);
    kept_x = NULL;
    conclusion = "";
    if (history)
        rewind(history);
    else if (history_file && !(history = open_memstream(&history_text, &history_size)))
        fail(EXIT_USAGE, "there is no memory for --history");
}

static void keep_x(const Context *c)
{
    kept_rows = c->problem.a.rows;
    free(kept_x);
    kept_x = malloc(kept_rows * sizeof *kept_x);
    if (!kept_x)
        fail(EXIT_USAGE, "there is no memory to keep x for --out");
    memcpy(kept_x, c->solution.x, kept_rows * sizeof *kept_x);
}

void keep_solution(const Context *c, const Result *result)
{
    for (size_t k = 0; history && k <= c->solution.iterations; k++)
        fprintf(history, "%s,%zu,%.17g\n", result->variant->name, k, c->solution.history[k]);
    if (result->status == PASSED && c->solution.stop == CONVERGED && !isnan(result->error))
        conclusion =
            text_of(c->settings.matrix ? "b is A times ones, and the largest error in x is %.3e.\n"
                                       : "The largest error against the exact solution is %.3e. "
                                         "Halving the mesh width quarters it.\n",
                    result->error);
    if (result->status == PASSED && out_file)
        keep_x(c);
}

void print_error(FILE *out)
{
    fputs(conclusion, out);
}

void write_outputs(void)
{
    if (history) {
        if (ferror(history) || fclose(history) != 0)
            fail(EXIT_USAGE, "there is no memory for --history");
        fputs("variant,iteration,residual\n", output_stream(history_file));
        fwrite(history_text, 1, history_size, output_stream(history_file));
        output_commit(history_file);
    }
    if (kept_x) {
        write_vector(output_stream(out_file), kept_x, kept_rows);
        output_commit(out_file);
    } else if (out_file) {
        fprintf(stderr, "No variant passed, so --out was not written.\n");
    }
}
