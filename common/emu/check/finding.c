#include "checks.h"
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool emu_findings_caught;
static bool found;

// ---- Status 1, however the program ends ----

void emu_exit_on_finding(void)
{
    fflush(NULL);
    _exit(1);
}

static void fail_if_found(void)
{
    if (found)
        emu_exit_on_finding();
}

// Early, so that it comes after the program's own exit handlers.
__attribute__((constructor(102))) static void watch_exit(void)
{
    atexit(fail_if_found);
    at_quick_exit(fail_if_found);
}

// What cuda_runtime.h puts in place of _exit and _Exit.
void emu_exit_at_once(int status)
{
    fail_if_found();
    _exit(status);
}

// ---- Reporting ----

// A debugger stops at a signal even if the program ignores it.
static void stop_in_debugger(void)
{
    struct sigaction usual;
    sigaction(SIGTRAP, &(struct sigaction){.sa_handler = SIG_IGN}, &usual);
    raise(SIGTRAP);
    sigaction(SIGTRAP, &usual, NULL);
}

static void report(cudaError_t error, Site site, const char *advice, const char *text)
{
    emu_grid.stopping = true;
    if (!found) {
        text = strdupa(text), advice = strdupa(advice); // to outlast the texts of the warnings
        emu_release_warnings();
        emu_print_message(site, text, advice);
        stop_in_debugger();
        found = true;
        if (!emu_findings_caught) {
            emu_sticky_error = error;
            emu_watch_crashes();
        }
    }
    if (emu_thread)
        emu_abandon(cudaSuccess);
}

void emu_report_finding(Check check, Site site, const char *advice, const char *text)
{
    if (emu_checks(check))
        report(emu_thread ? cudaErrorLaunchFailure : cudaErrorUnknown, site, advice, text);
}

void emu_report_failure(Check check, cudaError_t error, Site site, const char *advice,
                        const char *text)
{
    if (emu_checks(check))
        report(error, site, advice, text);
    emu_sticky_error = error;
    emu_abandon(cudaSuccess);
}

void emu_catch_findings(void)
{
    emu_findings_caught = true;
}

bool emu_has_found(void)
{
    return found;
}

bool emu_clear_finding(void)
{
    bool had = found;
    found = false;
    return had;
}
