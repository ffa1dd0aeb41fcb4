// Numbers as people read them. Each comes back in a struct, so that it can be a printf argument.
#pragma once

typedef struct {
    char text[40];
} Text;

// Three significant digits, or all of a whole number's, and then the suffix. NaN gives "".
Text format_number(double number, const char *suffix);

Text format_time(double milliseconds); // "21.0 µs", "4.51 ms", "40.2 s"
Text format_bytes(double bytes);       // "17 MB", "4.3 GB"
