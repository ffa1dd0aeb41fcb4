#include "finding.h"
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool found, caught;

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

static void on_crash(int number)
{
    (void)number;
    emu_exit_on_finding(); // NOLINT(bugprone-signal-handler): what was printed is worth the risk
}

static void watch_crashes(void)
{
    const int crashes[] = {SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP};
    for (size_t i = 0; i < sizeof crashes / sizeof *crashes; i++)
        sigaction(crashes[i], &(struct sigaction){.sa_handler = on_crash, .sa_flags = SA_ONSTACK},
                  NULL);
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
    }
    if (!found && !caught) {
        emu_sticky_error = error;
        watch_crashes();
    }
    found = true;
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
    caught = true;
}

bool emu_findings_caught(void)
{
    return caught;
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
