// The parts of the reader behind matrix_market.h, from a file's bytes up to a matrix's rows.
#pragma once

#include "matrix_market.h"
#include <limits.h>
#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// ---- file_kind.c: the files that are given in place of a Matrix Market file ----

// From a file's first bytes: what it is and what to do about it, such as "a gzip file: unpack it
// with gunzip". NULL for anything else.
const char *foreign_file_kind(const unsigned char *start, size_t size);

// ---- line_reader.c: a text file as lines of words, whichever system or editor saved it ----

enum { MAX_WORDS = 6, MAX_LINE_TEXT = 4096, LINE_READER_BUFFER = 1 << 16 };

typedef struct {
    FILE *stream, *opened; // the second is NULL if the stream is not ours to close
    const char *name;
    Message *error;
    bool failed; // `error` says why

    // The line in hand. `words` counts them all, though only the first few are in `word`.
    size_t line, words;
    char *word[MAX_WORDS];
    char text[MAX_LINE_TEXT + 1];

    // With `in_pieces` a long line is no error, but is cut between two numbers.
    bool in_pieces;
    enum { NOT_CUT, CUT_AT_BLANK, CUT_AT_MARK } cut; // a mark is a comma or a semicolon

    size_t next, end;
    unsigned char buffer[LINE_READER_BUFFER];
} LineReader;

// Refuses what is not plain text, such as a gzip or a UTF-16 file.
bool open_lines(LineReader *reader, Source source, Message *error);

// Moves to the next line that has words, passing over comments, which start with % or #. Returns
// false at the end of the file, or on failure.
bool next_line(LineReader *reader);

// The same, except that a comment that starts with `keyword`, in any case, counts as a line too.
bool next_line_or_keyword(LineReader *reader, const char *keyword);

// Words the error as "name:line: cause", unless there is one already. Both return false.
PRINTF_LIKE(3) bool refuse_at(LineReader *reader, size_t line, const char *format, ...);
#define refuse_line(reader, ...) refuse_at(reader, (reader)->line, __VA_ARGS__)

// ---- decimal.c: numbers as C, Fortran, Python and MATLAB print them: +5, .5, 5., 1.0D+03 ----

// Returns NULL, or else what is wrong with the word, as in "is not a number". The value is always
// finite. The thread's locale must be "C".
const char *parse_decimal(const char *word, double *value);

// ---- bare_vector.c: a vector with no banner ----

// `lines` holds the first line. The file must have exactly that many numbers.
bool read_bare_vector(LineReader *lines, double *x, size_t length);

// Returns false.
bool refuse_length(LineReader *lines, size_t line, size_t found, size_t length, const char *remark);

// ---- matrix_market_parse.c: a banner, a size line, and one entry a line ----

enum { MAX_ROWS = 1000000000, MAX_ENTRIES = INT_MAX }; // a Csr's indices are ints

typedef enum { COORDINATE, ARRAY, BARE_NUMBERS } Layout;
typedef enum { REAL, INTEGER, PATTERN } Field;
typedef enum { GENERAL, SYMMETRIC, SKEW_SYMMETRIC } Symmetry;

// Rows and columns count from 0.
typedef struct {
    int row, col;
    double value;
    size_t line;
} Entry;

typedef struct {
    LineReader lines;
    locale_t callers_locale;

    bool is_vector; // it has one index where a matrix has two
    Layout layout;
    Field field;
    Symmetry symmetry;
    size_t rows, cols, declared, size_line; // all 0 for bare numbers

    size_t listed;          // how many entries have been read
    int next_row, next_col; // where an array's next value goes
    Entry off_diagonal;     // the first such entry, which shows the triangle that the file lists

    // A matrix's entries that are not zero, in the file's order, so that a message can name a line.
    Entry *entries;
    size_t count, capacity;
} MatrixFile;

// Reads the banner and the size line, or else the first line of bare numbers.
// `file` is zeroed, but for `lines`, which has been opened.
bool parse_header(MatrixFile *file, bool allow_bare_numbers);

// Returns false after the last entry, or on failure: file->lines.failed tells which.
bool parse_entry(MatrixFile *file, Entry *entry);

// For an entry whose repeats add up to more than a double holds. Returns false.
bool refuse_infinite_sum(MatrixFile *file, const Entry *entry);

// ---- matrix_market_rows.c: from the entries to the rows of a Csr ----

// Reads the rest of a file whose header has been parsed. The caller frees file->entries.
bool read_rows(MatrixFile *file, Csr *a);

// The last entry that adds to (row, col). There must be one.
const Entry *find_entry(const MatrixFile *file, size_t row, size_t col);
