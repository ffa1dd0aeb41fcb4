#include "reader.h"
#include <stdint.h>

enum { MAX_LENGTH = 1500 }; // enough for every digit of any double

static const char *skip_sign(const char *c)
{
    return c + (*c == '+' || *c == '-');
}

static const char *skip_digits(const char *c)
{
    while (*c >= '0' && *c <= '9')
        c++;
    return c;
}

// Indices are most of a file's numbers, and strtod is slow.
static bool parse_short_integer(const char *word, double *value)
{
    enum { EXACT_DIGITS = 15 };
    int64_t number = 0;
    int i = 0;
    for (; i < EXACT_DIGITS && word[i] >= '0' && word[i] <= '9'; i++)
        number = 10 * number + (word[i] - '0');
    *value = (double)number;
    return i > 0 && word[i] == '\0';
}

static const char *why_not_a_number(const char *word)
{
    const char *body = skip_sign(word);
    if (strncasecmp(body, "nan", 3) == 0 || strncasecmp(body, "inf", 3) == 0 || strstr(body, ".#"))
        return "is not a finite number: NaN and infinity are not allowed";
    if (strchr(word, ','))
        return "has a comma: write a decimal point, and put spaces between numbers";
    for (const char *c = word; *c; c++)
        if ((unsigned char)*c > '~')
            return "is not a number: it has a character that is not ASCII, such as a typeset minus";
    return "is not a number";
}

// Where the digits and the point end, or NULL if there is no digit.
static const char *skip_mantissa(const char *word)
{
    const char *first = skip_sign(word), *end = skip_digits(first);
    bool has_point = *end == '.';
    if (has_point)
        end = skip_digits(end + 1);
    return end - first > has_point ? end : NULL;
}

// Fortran writes D or Q for E, and drops the letter to make room for a third digit: 0.1234-100.
// Returns the exponent with its sign, or NULL if `tail` is none.
static const char *find_exponent(const char *word, const char *tail)
{
    bool has_letter = strchr("eEdDqQ", *tail) != NULL;
    const char *exponent = tail + has_letter;
    const char *digits = skip_sign(exponent), *end = skip_digits(digits);
    if (end == digits || *end != '\0')
        return NULL;
    return has_letter || (end - digits == 3 && strchr(word, '.')) ? exponent : NULL;
}

const char *parse_decimal(const char *word, double *value)
{
    if (parse_short_integer(word, value))
        return NULL;

    // strtod alone would also take hexadecimal, "nan" and "infinity".
    const char *tail = skip_mantissa(word);
    const char *exponent = tail && *tail ? find_exponent(word, tail) : tail;
    if (!exponent)
        return why_not_a_number(word);
    if (strlen(word) > MAX_LENGTH)
        return "has too many digits";

    char respelled[MAX_LENGTH + 2];
    size_t length = (size_t)(tail - word);
    memcpy(respelled, word, length);
    if (*exponent)
        respelled[length++] = 'e';
    memcpy(respelled + length, exponent, strlen(exponent) + 1);
    *value = strtod(respelled, NULL);
    return isfinite(*value) ? NULL : "is too large for a double, and would be infinity";
}
