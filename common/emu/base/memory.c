#include "base.h"
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

void emu_out_of_memory(void)
{
    fflush(NULL);
    fputs("emulator: this machine has run out of memory. Try a smaller size.\n", stderr);
    _exit(2);
}

static void *obtained(void *memory)
{
    if (!memory)
        emu_out_of_memory();
    return memory;
}

void *emu_zeroed(size_t count, size_t size)
{
    return obtained(calloc(count ? count : 1, size));
}

void *emu_resized(void *memory, size_t count, size_t size)
{
    return obtained(reallocarray(memory, count, size));
}
