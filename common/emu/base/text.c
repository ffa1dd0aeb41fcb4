#include "base.h"
#include <stdarg.h>
#include <stdio.h>

const char *emu_text(const char *format, ...)
{
    static char texts[32][600];
    static unsigned next;
    char *text = texts[next++ % 32];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof *texts, format, arguments);
    va_end(arguments);
    return text;
}
