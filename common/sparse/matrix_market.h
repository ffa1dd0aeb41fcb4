// Matrices and vectors in Matrix Market files. docs/matrix-files.md lists the forms and the limits.
#pragma once

#include "csr.h"
#include <stdio.h>

// One line for the user, such as "a.mtx:7: row index 9 is out of range: it must be from 1 to 8".
typedef struct {
    char text[1536];
} Message;

// Where to read from: (Source){.name = path} opens the path, and "-" is standard input. With a
// `stream`, that is read instead, and the name only appears in messages.
typedef struct {
    const char *name;
    FILE *stream;
} Source;

// The readers return true, or else false with the cause in `error` and nothing to free.

// A matrix of any shape. Zeros are not stored, so a row, or all of them, may be empty.
bool read_matrix(Source source, Csr *a, Message *error);

// A matrix for a solver, which must be square. Only some solvers need symmetry, so its lack is no
// error: `asymmetry` is empty for a matrix that is symmetric to rounding, and otherwise reads
// "a.mtx:5: the matrix is not symmetric: entry (1, 2) is 3 but entry (2, 1) is 4".
bool read_square_matrix(Source source, Csr *a, Message *asymmetry, Message *error);

// Fills x from a column, a row, a `vector` or bare numbers, of exactly that length.
bool read_vector(Source source, double *x, size_t length, Message *error);

// Writes x as a column, with every digit. A failure to write shows in ferror(stream).
void write_vector(FILE *stream, const double *x, size_t length);
