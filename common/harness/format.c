#include "harness.h"
#include <stdarg.h>

char *text_of(const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&text, format, arguments) < 0)
        fail(EXIT_USAGE, "there is no memory left");
    va_end(arguments);
    return text;
}

const char *format_number(double number, const char *suffix)
{
    int decimals = number >= 99.95 ? 0 : number >= 9.995 ? 1 : 2;
    if (number < 0.0995)
        return text_of("%.2g%s", number, suffix);
    return isfinite(number) ? text_of("%.*f%s", decimals, number, suffix) : "";
}

const char *format_time(double milliseconds)
{
    if (milliseconds < 0.9995)
        return format_number(milliseconds * 1e3, " µs");
    return milliseconds < 999.5 ? format_number(milliseconds, " ms")
                                : format_number(milliseconds / 1e3, " s");
}

const char *format_bytes(double bytes)
{
    static const char *const units[] = {"bytes", "kB", "MB", "GB", "TB", "PB", "EB"};
    size_t unit = 0;
    for (; bytes >= 999.5 && unit + 1 < sizeof units / sizeof *units; unit++)
        bytes /= 1000;
    return text_of("%.*g %s", bytes < 99.5 ? 2 : 3, bytes, units[unit]);
}
