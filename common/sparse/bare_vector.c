// A vector with no Matrix Market banner, as spreadsheets, PETSc, NumPy and MATLAB save one: a
// column or a row of numbers, perhaps with a heading, quotes, brackets, and commas or semicolons.

#include "reader.h"
#include <ctype.h>

enum { MOST_HEADING_LINES = 3 };

#define AMBIGUOUS_COMMA                                                                            \
    "the comma is ambiguous: it may be a decimal mark, mark thousands or separate two numbers; "   \
    "write a decimal point, and one value a line"

// What lies between two cells of a line.
typedef struct {
    size_t marks; // commas and semicolons
    bool comma, blank;
} Gap;

typedef struct {
    LineReader *lines;
    double *x;
    size_t length, count;

    char cell[MAX_LINE_TEXT + 1];
    size_t used;
    bool quoted, closed; // inside "…"; after the last ]
    bool has_point;      // the cell before
    Gap gap;

    // Where these were first seen, or 0.
    size_t first_line, wide_line, extra_line, tight_line; // tight: a comma as in 1,5
    size_t last_line, headings;
    char heading[100]; // a remark on the last one
    bool loose;        // two cells were parted by something other than a comma alone
} Scan;

bool refuse_length(LineReader *lines, size_t line, size_t found, size_t length, const char *remark)
{
    return refuse_at(lines, line,
                     "wrong length: the vector has %zu value%s, but the matrix needs %zu%s", found,
                     found == 1 ? "" : "s", length, remark);
}

static void note_line(const Scan *scan, size_t *first)
{
    *first = *first ? *first : scan->lines->line;
}

// Only in a single row, parted by commas throughout, can 1,5 be nothing but two numbers.
static bool check_gap(Scan *scan)
{
    LineReader *lines = scan->lines;
    Gap gap = scan->gap;
    bool follows = scan->last_line == lines->line;
    if (gap.marks > (follows ? 1 : 0))
        return refuse_line(lines,
                           "a cell before '%.40s' is empty: save one column or one row, with a "
                           "number in every cell",
                           scan->cell);
    if (follows) {
        note_line(scan, &scan->wide_line);
        if (!gap.comma || gap.blank)
            scan->loose = true;
        else if (!scan->has_point)
            note_line(scan, &scan->tight_line);
    }

    note_line(scan, &scan->first_line);
    bool one_row = scan->first_line == lines->line;
    if (scan->tight_line && (scan->loose || !one_row))
        return refuse_at(lines, scan->tight_line, AMBIGUOUS_COMMA);
    return one_row || !scan->wide_line ||
           refuse_at(lines, scan->wide_line,
                     "expected one value a line, or all in one row, but this is a table: keep only "
                     "the column of values");
}

static bool end_cell(Scan *scan)
{
    LineReader *lines = scan->lines;
    while (scan->used > 0 && scan->cell[scan->used - 1] == ' ')
        scan->used--;
    if (scan->used == 0)
        return true;
    scan->cell[scan->used] = '\0';
    scan->used = 0;

    double value;
    if (strchr(scan->cell, ','))
        return refuse_line(lines, "in \"%.40s\" " AMBIGUOUS_COMMA, scan->cell);
    const char *problem =
        scan->closed ? "comes after the closing ]" : parse_decimal(scan->cell, &value);
    if (problem)
        return refuse_line(lines, "'%.40s' %s", scan->cell, problem);
    if (!check_gap(scan))
        return false;

    if (scan->count < scan->length)
        scan->x[scan->count] = value;
    else
        note_line(scan, &scan->extra_line);
    scan->count++;
    scan->last_line = lines->line;
    scan->has_point = strchr(scan->cell, '.') != NULL;
    scan->gap = (Gap){0};
    return true;
}

static bool take_character(Scan *scan, char c)
{
    if (c == '"' || c == '\'') {
        scan->quoted = !scan->quoted;
    } else if (scan->quoted || !strchr(" ,;[]", c)) {
        if (scan->used == MAX_LINE_TEXT)
            return refuse_line(scan->lines, "a quote is not closed");
        if (c != ' ' || scan->used > 0)
            scan->cell[scan->used++] = c;
    } else if (c == '[') {
        return (scan->count == 0 && scan->used == 0) ||
               refuse_line(scan->lines, "a [ belongs only before the first number");
    } else {
        if (!end_cell(scan))
            return false;
        scan->closed |= c == ']';
        scan->gap.blank |= c == ' ';
        scan->gap.comma |= c == ',';
        scan->gap.marks += c == ',' || c == ';';
    }
    return true;
}

static bool take_words(Scan *scan)
{
    LineReader *lines = scan->lines;
    const char *c = lines->text;
    for (size_t word = 0; word < lines->words; word++, c++) {
        if (word > 0 && !take_character(scan, ' '))
            return false;
        for (; *c; c++)
            if (!take_character(scan, *c))
                return false;
    }
    if (lines->cut != NOT_CUT)
        return lines->cut == CUT_AT_MARK || take_character(scan, ' ');
    if (scan->quoted)
        return refuse_line(lines, "a quote is not closed");
    bool ended = end_cell(scan);
    scan->gap = (Gap){0};
    return ended;
}

// Text, and not a number that has gone wrong.
static bool is_heading(const char *word)
{
    word += strspn(word, "\"',;([_");
    size_t letters = 0;
    while (isalpha((unsigned char)word[letters]))
        letters++;
    static const char *const not_finite[] = {"nan", "inf", "infinity", "na"};
    for (size_t i = 0; i < sizeof not_finite / sizeof *not_finite; i++)
        if (letters == strlen(not_finite[i]) && strncasecmp(word, not_finite[i], letters) == 0)
            return false;
    bool typeset_sign = strncmp(word, "\xe2\x88", 2) == 0 || strncmp(word, "\xe2\x80", 2) == 0;
    return letters > 0 || ((unsigned char)*word > '~' && !typeset_sign);
}

bool read_bare_vector(LineReader *lines, double *x, size_t length)
{
    Scan scan = {.lines = lines, .x = x, .length = length};
    do {
        if (lines->words == 2 &&
            strcmp(lines->word[0], "Process") == 0) // PETSc's, before each part
            continue;
        if (scan.count == 0 && scan.headings < MOST_HEADING_LINES && is_heading(lines->word[0])) {
            scan.headings++;
            snprintf(scan.heading, sizeof scan.heading,
                     "; '%.20s' on line %zu is not a number, and was taken for a heading",
                     lines->word[0], lines->line);
        } else if (!take_words(&scan)) {
            return false;
        }
    } while (next_line(lines));

    if (lines->failed || !end_cell(&scan) || scan.count == length)
        return !lines->failed;
    return refuse_length(lines, scan.extra_line ? scan.extra_line : lines->line, scan.count, length,
                         scan.tight_line ? "; " AMBIGUOUS_COMMA
                         : scan.count == length + 1
                             ? "; if the first is a heading or a count, remove it"
                             : scan.heading);
}
