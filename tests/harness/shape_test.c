// The ways in which sizes may and may not be written.

#include "../test.h"
#include "harness/shape.h"
#include <string.h>

static void expect(const char *text, int dimensions, const char *want)
{
    Shape shape;
    const char *got = "refused";
    if (!parse_shape(text, dimensions, &shape))
        got = format_shape(shape, dimensions, "x");
    check(strcmp(got, want) == 0, "size '%s' of %d: %s, wanted %s", text, dimensions, got, want);
}

int main(void)
{
    expect("1", 1, "1");
    expect("1e6", 1, "1000000");
    expect("2.5E+3", 1, "2500");
    expect("2^20", 1, "1048576");
    expect("18446744073709551615", 1, "18446744073709551615");
    expect("7", 3, "7x7x7");
    expect("33X17", 2, "33x17");
    expect("2^3×1e1x5", 3, "8x10x5");

    const char *const bad[] = {"",     "0",     "-5",   "abc",   "10x",   "x10",
                               "2^70", "1e30",  "1e-3", "1.5",   "1.000", "1,000",
                               "0x10", "3x4x5", "2^",   "10 20", "3x0",   "18446744073709551616"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        expect(bad[i], 2, "refused");
    expect("3x4", 1, "refused");
    expect("3x4", 3, "refused");
    return 0;
}
