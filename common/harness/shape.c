#include "shape.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static const char *const not_a_number = "write a whole number such as 1000, 1e6 or 2^20";
static const char *const too_large = "that is more than a 64-bit number holds";

// Appends the digits at *text to *value, and moves past them.
static const char *read_digits(const char **text, size_t *value)
{
    if (!isdigit((unsigned char)**text))
        return not_a_number;
    for (; isdigit((unsigned char)**text); ++*text)
        if (__builtin_mul_overflow(*value, 10, value) ||
            __builtin_add_overflow(*value, **text - '0', value))
            return too_large;
    return NULL;
}

// *value *= base^exponent
static const char *times_power(size_t *value, size_t base, size_t exponent)
{
    for (; exponent > 0 && *value != 0 && base != 1; exponent--)
        if (__builtin_mul_overflow(*value, base, value))
            return too_large;
    return NULL;
}

// Reads 1000, 2^20, 1e6 or 2.5e6 exactly, which strtod would not, and moves past it.
static const char *read_count(const char **text, size_t *count)
{
    size_t digits = 0, exponent = 0, decimals = 0;
    const char *problem = read_digits(text, &digits);
    if (problem)
        return problem;

    if (**text == '^') {
        ++*text;
        *count = 1;
        problem = read_digits(text, &exponent);
        return problem ? problem : times_power(count, digits, exponent);
    }
    if (**text == '.') {
        const char *first = ++*text;
        if ((problem = read_digits(text, &digits)))
            return problem;
        decimals = (size_t)(*text - first);
    }
    if (**text == 'e' || **text == 'E') {
        *text += (*text)[1] == '+' ? 2 : 1;
        if ((problem = read_digits(text, &exponent)))
            return problem;
    }
    if (exponent < decimals) // 1.000 might mean one or a thousand
        return not_a_number;
    *count = digits;
    return times_power(count, 10, exponent - decimals);
}

const char *parse_count(const char *text, size_t *count)
{
    const char *problem = read_count(&text, count);
    return problem ? problem : *text ? not_a_number : NULL;
}

const char *parse_shape(const char *text, int dimensions, Shape *shape)
{
    const char *form = dimensions == 1   ? "write one number"
                       : dimensions == 2 ? "write one number, or two such as 33x17"
                                         : "write one number, or three such as 33x17x5";
    int given = 0;
    for (*shape = (Shape){{0}};;) {
        const char *problem = read_count(&text, &shape->n[given]);
        if (problem)
            return problem;
        if (shape->n[given++] == 0)
            return "a size is at least 1";
        if (*text == '\0')
            break;

        if (*text == 'x' || *text == 'X')
            text++;
        else if (strncmp(text, "×", strlen("×")) == 0)
            text += strlen("×");
        else
            return not_a_number;
        if (given == dimensions || *text == '\0')
            return form;
    }
    if (given != 1 && given != dimensions)
        return form;
    for (; given < dimensions; given++)
        shape->n[given] = shape->n[0];
    return NULL;
}

const char *format_shape(Shape shape, int dimensions, const char *separator)
{
    static char text[32 * MAX_DIMENSIONS];
    for (int d = 0, used = 0; d < dimensions; d++)
        used += snprintf(text + used, sizeof text - (size_t)used, "%s%zu", d ? separator : "",
                         shape.n[d]);
    return text;
}
