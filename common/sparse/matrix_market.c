#include "reader.h"

// ---- Starting and finishing ----

// In the "C" locale a decimal point is a point. Returns the locale that the program had chosen.
static locale_t enter_c_locale(void)
{
    static locale_t c;
    if (!c)
        c = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return uselocale(c);
}

// Needs a finish() whether it succeeds or not.
static bool start(MatrixFile *file, Source source, bool allow_bare_numbers, Message *error)
{
    *file = (MatrixFile){.callers_locale = enter_c_locale()};
    return open_lines(&file->lines, source, error) && parse_header(file, allow_bare_numbers);
}

static void finish(MatrixFile *file)
{
    free(file->entries);
    if (file->lines.opened)
        fclose(file->lines.opened);
    uselocale(file->callers_locale);
}

// ---- Matrices ----

bool read_matrix(Source source, Csr *a, Message *error)
{
    MatrixFile file;
    *a = (Csr){0};
    bool read = start(&file, source, false, error) && read_rows(&file, a);
    finish(&file);
    return read;
}

static bool check_square(MatrixFile *file)
{
    return file->rows == file->cols ||
           refuse_line(&file->lines, "the matrix is not square: it is %zu x %zu", file->rows,
                       file->cols);
}

static void describe_asymmetry(MatrixFile *file, const Csr *a, Message *asymmetry)
{
    size_t row, col;
    if (file->symmetry == SYMMETRIC || csr_is_symmetric(a, &row, &col))
        return;
    file->lines.error = asymmetry;
    refuse_at(
        &file->lines, find_entry(file, row, col)->line,
        "the matrix is not symmetric: entry (%zu, %zu) is %.12g but entry (%zu, %zu) is %.12g",
        row + 1, col + 1, csr_entry(a, row, col), col + 1, row + 1, csr_entry(a, col, row));
}

bool read_square_matrix(Source source, Csr *a, Message *asymmetry, Message *error)
{
    MatrixFile file;
    *a = (Csr){0};
    asymmetry->text[0] = '\0';
    bool read = start(&file, source, false, error) && check_square(&file) && read_rows(&file, a);
    if (read)
        describe_asymmetry(&file, a, asymmetry);
    finish(&file);
    return read;
}

// ---- Vectors ----

static bool check_vector_size(MatrixFile *file, size_t length)
{
    if (file->rows != 1 && file->cols != 1)
        return refuse_line(&file->lines,
                           "this is a %zu x %zu matrix, not one column or row of %zu values",
                           file->rows, file->cols, length);
    return file->rows * file->cols == length ||
           refuse_length(&file->lines, file->size_line, file->rows * file->cols, length, "");
}

static bool read_values(MatrixFile *file, double *x, size_t length)
{
    memset(x, 0, length * sizeof *x);
    for (Entry entry; parse_entry(file, &entry);) {
        size_t i = (size_t)entry.row + (size_t)entry.col;    // one of the two is 0
        x[i] = x[i] == 0 ? entry.value : x[i] + entry.value; // 0 + -0 would lose the sign
        if (!isfinite(x[i]))
            return refuse_infinite_sum(file, &entry);
    }
    return !file->lines.failed;
}

bool read_vector(Source source, double *x, size_t length, Message *error)
{
    MatrixFile file;
    bool read = start(&file, source, true, error) &&
                (file.layout == BARE_NUMBERS
                     ? read_bare_vector(&file.lines, x, length)
                     : check_vector_size(&file, length) && read_values(&file, x, length));
    finish(&file);
    return read;
}

void write_vector(FILE *stream, const double *x, size_t length)
{
    locale_t before = enter_c_locale();
    fprintf(stream, "%%%%MatrixMarket matrix array real general\n%zu 1\n", length);
    for (size_t i = 0; i < length; i++)
        fprintf(stream, "%.17g\n", x[i]);
    uselocale(before);
}
