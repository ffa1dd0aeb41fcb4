// A picture of the output, with a character for each entry or for each patch of entries.

#include "judge.h"
#include <sys/param.h>

enum { WIDTH = 64, MATRIX_LINES = 24, VECTOR_LINES = 8 };

static const char SYMBOLS[] = {
    [RIGHT] = '.', [WRONG] = 'X', [MADE_FROM_OLD] = '+', [NEVER_WRITTEN] = '?'};

// The entries that one character stands for. Its sides are powers of two, as tiles' are.
typedef struct {
    size_t rows, cols;
} Patch;

static size_t patch_side(size_t entries, size_t characters)
{
    size_t side = 1;
    while (side * characters < entries)
        side *= 2;
    return side;
}

// Draws columns `left` to `right` of the rows from `top` to `bottom`. A patch shows its worst mark.
static void draw_line(const Mark *marks, size_t cols, Patch patch, size_t top, size_t bottom,
                      size_t left, size_t right)
{
    Mark worst[WIDTH] = {RIGHT};
    for (size_t row = top; row < bottom; row++)
        for (size_t col = left; col < right; col++) {
            Mark mark = marks[row * cols + col], *shown = &worst[(col - left) / patch.cols];
            *shown = mark > *shown ? mark : *shown;
        }
    char line[WIDTH + 1] = "";
    for (size_t i = 0; i * patch.cols < right - left; i++)
        line[i] = SYMBOLS[worst[i]];
    say("  %8zu  %s\n", top + left, line);
}

// A vector is folded into lines. The number before a line is its first row, or its first element.
void draw_map(const Mark *marks, size_t rows, size_t cols)
{
    Patch patch = {patch_side(rows, MATRIX_LINES),
                   patch_side(cols, rows == 1 ? WIDTH * VECTOR_LINES : WIDTH)};
    if (rows * cols == 1)
        return;
    for (size_t top = 0; top < rows; top += patch.rows)
        for (size_t left = 0; left < cols; left += WIDTH * patch.cols)
            draw_line(marks, cols, patch, top, MIN(top + patch.rows, rows), left,
                      MIN(left + WIDTH * patch.cols, cols));

    say("\n  . right   X wrong   ? never written   + made from its old contents\n");
    if (rows == 1 && patch.cols > 1)
        say("  A character shows the worst of %zu elements.\n", patch.cols);
    else if (patch.rows * patch.cols > 1)
        say("  A character shows the worst of %zu × %zu entries.\n", patch.rows, patch.cols);
    say("\n");
}
