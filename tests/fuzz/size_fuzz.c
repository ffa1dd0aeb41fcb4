// Whatever the text, a size that is accepted has the value that libm gives it, and can be written
// and read back.
#include "harness/shape.h"
#include <assert.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static void try_count(const char *text)
{
    size_t count;
    if (parse_count(text, &count))
        return;
    char *end;
    long double expected = strtold(text, &end);
    if (*end == '^')
        expected = powl(expected, strtold(end + 1, &end));
    assert(*end == '\0' && fabsl((long double)count - expected) <= 1e-18L * expected);
}

static void try_shape(const char *text, int dimensions)
{
    Shape shape, again;
    if (parse_shape(text, dimensions, &shape))
        return;
    assert(!parse_shape(format_shape(shape, dimensions, "x"), dimensions, &again));
    for (int d = 0; d < dimensions; d++)
        assert(shape.n[d] >= 1 && shape.n[d] == again.n[d]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    try_count(text);
    for (int dimensions = 1; dimensions <= MAX_DIMENSIONS; dimensions++)
        try_shape(text, dimensions);
    free(text);
    return 0;
}
