// What a listener outside the emulator may use, such as the grader's sampling: the events of a
// run, the buffers and threads that they name, and findings of its own. See also emu.h.
#pragma once

#include "check/finding.h"
#include "run/events.h"
