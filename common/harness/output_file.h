// A file that is written whole or not at all: what stood at its path survives any failure.
#pragma once

#include <stdbool.h>
#include <stdio.h>

typedef struct OutputFile OutputFile;

// Stops the program with status 2, naming `option`, unless `path` can be written. It changes
// nothing there yet, so call it early. "-" is standard output. That, a device and a pipe are
// written directly.
OutputFile *output_open(const char *option, const char *path);

FILE *output_stream(OutputFile *file);

// Puts what was written in place, and frees `file`. Stops with status 2 if that fails. A file that
// is never committed leaves nothing behind.
void output_commit(OutputFile *file);

// Do two paths lead to one file, be it through links or before it exists? /dev/null and a
// terminal do not count: sharing one loses nothing.
bool same_file(const char *path, const char *other);
