// Reporting a mistake: where, what happened, and a sentence of advice.
#pragma once

#include "emu/emu.h"
#include "emu/run/events.h"

typedef enum {
    ALWAYS = 0, // for what the program cannot go on after
    CHECK_BOUNDS = 1 << 0,
    CHECK_POINTERS = 1 << 1,
    CHECK_UNWRITTEN = 1 << 2,
    CHECK_RACES = 1 << 3,
    CHECK_STREAMS = 1 << 4,
    CHECK_BARRIERS = 1 << 5,
    CHECK_MASKS = 1 << 6,
    CHECK_LAUNCHES = 1 << 7,
    CHECK_ENDINGS = 1 << 8,
    CHECK_ARITHMETIC = 1 << 9,
    ALL_CHECKS = (1 << 10) - 1,
} Check;

// A sum of Checks, from EMU_CHECKS at first. It may be changed between launches.
extern unsigned emu_checks_on;
void emu_set_checks(unsigned checks);

static inline bool emu_checks(Check check)
{
    return (emu_checks_on & check) == check;
}

// Prints the finding, if that check is on and no earlier one is still untaken. In a kernel it then
// abandons the launch, and so does not return. Later calls fail, unless findings are caught.
void emu_report_finding(Check check, Site site, const char *advice, const char *text);
#define emu_find(check, site, advice, ...)                                                         \
    emu_report_finding(check, site, advice, emu_text(__VA_ARGS__))

// The same for a mistake in a kernel that a GPU stops at too. With the check off it prints nothing,
// but later calls still return `error`.
__attribute__((noreturn)) void emu_report_failure(Check check, cudaError_t error, Site site,
                                                  const char *advice, const char *text);
#define emu_fail(check, error, site, advice, ...)                                                  \
    emu_report_failure(check, error, site, advice, emu_text(__VA_ARGS__))

extern bool emu_findings_caught; // see emu_catch_findings
bool emu_has_found(void);
bool emu_clear_finding(void); // returns whether there was one

// For a finding after which the program cannot go on.
__attribute__((noreturn)) void emu_exit_on_finding(void);

// ---- warning.c: what may be a mistake, but stops nothing. A line gets one of each kind. ----

// Whether this place has had such a warning, so that no words need be found for another.
bool emu_has_warned(EmuWarningKind kind, Site site);

// It is held back until the launch ends, and dropped if there is a race on the buffer, if any: a
// read of unwritten memory is often the first sign of one, and the race is what to report.
void emu_warn(EmuWarningKind kind, const Buffer *buffer, Site site, const char *advice,
              const char *text);
void emu_drop_warnings(const Buffer *buffer);
void emu_release_warnings(void);

// Prints a warning or a finding.
void emu_print_message(Site site, const char *text, const char *advice);
