#include "harness.h"

Text format_number(double number, const char *suffix)
{
    Text out = {""};
    int decimals = number >= 99.95 ? 0 : number >= 9.995 ? 1 : 2;
    if (number < 0.0995)
        snprintf(out.text, sizeof out.text, "%.2g%s", number, suffix);
    else if (isfinite(number))
        snprintf(out.text, sizeof out.text, "%.*f%s", decimals, number, suffix);
    return out;
}

Text format_time(double milliseconds)
{
    if (milliseconds < 0.9995)
        return format_number(milliseconds * 1e3, " µs");
    return milliseconds < 999.5 ? format_number(milliseconds, " ms")
                                : format_number(milliseconds / 1e3, " s");
}

Text format_bytes(double bytes)
{
    static const char *const units[] = {"bytes", "kB", "MB", "GB", "TB", "PB", "EB"};
    Text out;
    size_t unit = 0;
    for (; bytes >= 999.5 && unit + 1 < sizeof units / sizeof *units; unit++)
        bytes /= 1000;
    snprintf(out.text, sizeof out.text, "%.*g %s", bytes < 99.5 ? 2 : 3, bytes, units[unit]);
    return out;
}
