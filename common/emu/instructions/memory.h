// What the instructions that touch memory share.
#pragma once

#include "emu/check/checks.h"
#include <emu/instructions.h>

// Reports the access, unless it is to the thread's own stack.
void emu_touch(const void *address, size_t bytes, AccessKind kind, Site site);

// `what` is as in "the source of cp.async".
void emu_check_alignment(const void *address, size_t alignment, const char *what, Site site);
