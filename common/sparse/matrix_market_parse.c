#include "reader.h"

#define EXAMPLE_BANNER "%%%%MatrixMarket matrix coordinate real general"

// ---- Numbers ----

static bool parse_number(LineReader *lines, size_t word, double *value)
{
    const char *problem = parse_decimal(lines->word[word], value);
    return !problem || refuse_line(lines, "'%.40s' %s", lines->word[word], problem);
}

// 3.0 and 3e0 will do, since numpy.savetxt and MATLAB's save print indices so.
static bool parse_whole(LineReader *lines, size_t word, const char *what, double *value)
{
    if (!parse_number(lines, word, value))
        return false;
    return *value == floor(*value) ||
           refuse_line(lines, "%s '%.40s' is not a whole number", what, lines->word[word]);
}

// A word that is no number says more than a wrong count does: "1,2,3.5" is one word.
static bool expect_words(LineReader *lines, size_t count, const char *form)
{
    if (lines->words == count)
        return true;
    double unused;
    for (size_t i = 0; i < lines->words && i < MAX_WORDS; i++)
        if (!parse_number(lines, i, &unused))
            return false;
    return refuse_line(lines, "expected %s, but the line has %zu number%s", form, lines->words,
                       lines->words == 1 ? "" : "s");
}

// ---- The banner ----

typedef struct {
    const char *word;
    int meaning;
} Keyword;

static const Keyword objects[] = {{"matrix", false}, {"vector", true}, {0}};
static const Keyword layouts[] = {{"coordinate", COORDINATE}, {"array", ARRAY}, {0}};
static const Keyword fields[] = {{"real", REAL},       {"double", REAL},
                                 {"integer", INTEGER}, {"unsigned-integer", INTEGER},
                                 {"pattern", PATTERN}, {0}};
static const Keyword symmetries[] = {{"general", GENERAL},
                                     {"symmetric", SYMMETRIC},
                                     {"hermitian", SYMMETRIC}, // the same, for real numbers
                                     {"skew-symmetric", SKEW_SYMMETRIC},
                                     {0}};

// After a word that is none of them, lines->failed is set and the result means nothing.
static int parse_keyword(LineReader *lines, size_t word, const Keyword *keywords, const char *usual)
{
    for (; keywords->word; keywords++)
        if (strcasecmp(lines->word[word], keywords->word) == 0)
            return keywords->meaning;
    return refuse_line(lines, "the banner has '%.40s' where %s belongs", lines->word[word], usual);
}

static bool parse_banner(MatrixFile *file)
{
    LineReader *lines = &file->lines;
    if (lines->words != 5)
        return refuse_line(lines, "the banner needs five words, as in " EXAMPLE_BANNER);
    if (strcasecmp(lines->word[3], "complex") == 0)
        return refuse_line(lines, "the entries are complex, and only real ones are supported");

    file->is_vector = parse_keyword(lines, 1, objects, "matrix or vector");
    file->layout = (Layout)parse_keyword(lines, 2, layouts, "coordinate or array");
    file->field = (Field)parse_keyword(lines, 3, fields, "real, integer or pattern");
    file->symmetry =
        (Symmetry)parse_keyword(lines, 4, symmetries, "general, symmetric or skew-symmetric");
    if (file->layout == ARRAY && file->field == PATTERN)
        return refuse_line(lines, "an array lists values, so it cannot be a pattern");
    return !lines->failed;
}

// ---- The size line ----

static bool parse_size(LineReader *lines, size_t word, const char *what, int least, int most,
                       size_t *size)
{
    double value;
    if (!parse_whole(lines, word, "the size", &value))
        return false;
    if (value < least)
        return refuse_line(lines, "it declares %.40s %s: there must be at least %d",
                           lines->word[word], what, least);
    if (value > most)
        return refuse_line(lines, "too large: it declares %.40s %s, and the limit is %d",
                           lines->word[word], what, most);
    *size = (size_t)value;
    return true;
}

// An array goes down each column in turn, and leaves out what symmetry implies.
static int first_array_row(const MatrixFile *file, int col)
{
    return file->symmetry == GENERAL ? 0 : file->symmetry == SYMMETRIC ? col : col + 1;
}

static bool size_array(MatrixFile *file)
{
    size_t height = file->rows - (size_t)first_array_row(file, 0);
    file->declared = file->symmetry == GENERAL ? height * file->cols : height * (height + 1) / 2;
    file->next_row = first_array_row(file, 0);
    return file->declared <= MAX_ENTRIES ||
           refuse_line(&file->lines, "too large: it declares %zu entries, and the limit is %d",
                       file->declared, MAX_ENTRIES);
}

static bool parse_size_line(MatrixFile *file)
{
    static const char *const forms[2][2] = {
        {[COORDINATE] = "the size, 'rows columns entries'", [ARRAY] = "the size, 'rows columns'"},
        {[COORDINATE] = "the size, 'length entries'", [ARRAY] = "the size, 'length'"}};
    LineReader *lines = &file->lines;
    if (!next_line(lines))
        return refuse_line(lines, "the file ends before its size line");
    file->size_line = lines->line;
    file->cols = 1;

    size_t dimensions = file->is_vector ? 1 : 2;
    bool lists_all = file->is_vector && lines->words == 1; // Lis gives a vector's length alone
    if (!expect_words(lines, dimensions + (file->layout == COORDINATE && !lists_all),
                      forms[file->is_vector][file->layout]) ||
        !parse_size(lines, 0, "rows", 1, MAX_ROWS, &file->rows) ||
        (!file->is_vector && !parse_size(lines, 1, "columns", 1, MAX_ROWS, &file->cols)))
        return false;
    if (file->symmetry != GENERAL && file->rows != file->cols)
        return refuse_line(lines, "the banner says symmetric, but %zu x %zu is not square",
                           file->rows, file->cols);
    if (file->layout == ARRAY)
        return size_array(file);
    return parse_size(lines, lists_all ? 0 : dimensions, "entries", 0, MAX_ENTRIES,
                      &file->declared);
}

bool parse_header(MatrixFile *file, bool allow_bare_numbers)
{
    LineReader *lines = &file->lines;
    lines->in_pieces = allow_bare_numbers;
    if (!next_line_or_keyword(lines, "MatrixMarket"))
        return refuse_line(lines, "the file is empty%s", lines->line ? ", but for comments" : "");
    if (strncasecmp(lines->word[0], "MatrixMarket", sizeof "MatrixMarket" - 1) == 0) {
        lines->in_pieces = false;
        return parse_banner(file) && parse_size_line(file);
    }

    file->layout = BARE_NUMBERS;
    return allow_bare_numbers ||
           refuse_line(lines, "the banner is missing: start with a line such as " EXAMPLE_BANNER);
}

// ---- Entries ----

static bool parse_index(LineReader *lines, size_t word, const char *what, size_t count, int *index)
{
    double value;
    if (!parse_whole(lines, word, what, &value))
        return false;
    if (value == 0)
        return refuse_line(lines, "%s index 0 is out of range: indices count from 1", what);
    if (value < 0 || value > (double)count)
        return refuse_line(lines, "%s index %.40s is out of range: it must be from 1 to %zu", what,
                           lines->word[word], count);
    *index = (int)value - 1;
    return true;
}

static bool parse_value(MatrixFile *file, size_t word, double *value)
{
    if (file->field == INTEGER)
        return parse_whole(&file->lines, word, "the banner says integer, but", value);
    return parse_number(&file->lines, word, value);
}

static bool parse_coordinate_entry(MatrixFile *file, Entry *entry)
{
    static const char *const forms[2][2] = {
        {"'row column value'", "'row column', as the banner says pattern"},
        {"'index value'", "'index', as the banner says pattern"}};
    LineReader *lines = &file->lines;
    size_t indices = file->is_vector ? 1 : 2;
    bool is_pattern = file->field == PATTERN;
    entry->value = 1;
    return expect_words(lines, indices + !is_pattern, forms[file->is_vector][is_pattern]) &&
           parse_index(lines, 0, "row", file->rows, &entry->row) &&
           (file->is_vector || parse_index(lines, 1, "column", file->cols, &entry->col)) &&
           (is_pattern || parse_value(file, indices, &entry->value));
}

static bool parse_array_entry(MatrixFile *file, Entry *entry)
{
    entry->row = file->next_row++;
    entry->col = file->next_col;
    if ((size_t)file->next_row == file->rows)
        file->next_row = first_array_row(file, ++file->next_col);
    return expect_words(&file->lines, 1, "one value a line") && parse_value(file, 0, &entry->value);
}

// Mirroring a file that lists both triangles would double its entries.
static bool check_triangle(MatrixFile *file, const Entry *entry)
{
    if (file->symmetry == GENERAL || entry->value == 0)
        return true;
    if (entry->row == entry->col)
        return file->symmetry == SYMMETRIC ||
               refuse_line(&file->lines, "a skew-symmetric matrix has only zeros on its diagonal");

    Entry *first = &file->off_diagonal;
    if (!first->line)
        *first = *entry;
    return (entry->row > entry->col) == (first->row > first->col) ||
           refuse_line(&file->lines,
                       "the banner says %ssymmetric, but both triangles are listed: (%d, %d) here "
                       "and (%d, %d) on line %zu; keep one triangle, or write general",
                       file->symmetry == SYMMETRIC ? "" : "skew-", entry->row + 1, entry->col + 1,
                       first->row + 1, first->col + 1, first->line);
}

// Fails unless the file ends exactly where its size line says.
static bool next_entry_line(MatrixFile *file)
{
    LineReader *lines = &file->lines;
    bool found = next_line(lines);
    if (found && file->listed == file->declared)
        return refuse_line(lines, "more entries than the %zu declared on line %zu%s",
                           file->declared, file->size_line,
                           file->layout == ARRAY && file->symmetry != GENERAL
                               ? ": a symmetric array lists only its lower triangle"
                               : "");
    if (!found && file->listed < file->declared)
        return refuse_line(lines,
                           "fewer entries than declared: the file ends after %zu of the %zu on "
                           "line %zu; was it cut short?",
                           file->listed, file->declared, file->size_line);
    return found;
}

bool parse_entry(MatrixFile *file, Entry *entry)
{
    if (!next_entry_line(file))
        return false;
    file->listed++;
    *entry = (Entry){.line = file->lines.line};
    bool parsed = file->layout == COORDINATE ? parse_coordinate_entry(file, entry)
                                             : parse_array_entry(file, entry);
    return parsed && check_triangle(file, entry);
}

bool refuse_infinite_sum(MatrixFile *file, const Entry *entry)
{
    return refuse_at(&file->lines, entry->line,
                     "the repeated entries at (%d, %d) add up to infinity", entry->row + 1,
                     entry->col + 1);
}
