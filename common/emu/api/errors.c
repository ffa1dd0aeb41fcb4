#include "api.h"
#include <stdio.h>
#include <stdlib.h>

static _Thread_local cudaError_t last_error;

static struct {
    bool unread, untaken;
    Site site;
    cudaError_t error;
    char why[200];
} refusal;

cudaError_t emu_error(cudaError_t error)
{
    if (error != cudaSuccess)
        last_error = error;
    return error;
}

static void find_unread_error(void)
{
    if (!refusal.unread || !emu_checks(CHECK_LAUNCHES))
        return;
    cudaGetLastError();
    emu_find(CHECK_LAUNCHES, refusal.site,
             "The kernel never ran: mend the launch, and check cudaGetLastError().",
             "this launch was refused (%s), because %s, and nothing read the error",
             cudaGetErrorString(refusal.error), refusal.why);
}

cudaError_t emu_refuse_launch(cudaError_t error, Site site, const char *why)
{
    // Site 0 is a launch by a function, which returns the error to its caller.
    if (site && !refusal.unread) {
        if (!refusal.site)
            atexit(find_unread_error);
        refusal.unread = refusal.untaken = true;
        refusal.site = site;
        refusal.error = error;
        snprintf(refusal.why, sizeof refusal.why, "%s", why);
    }
    return emu_error(error);
}

const char *emu_take_refusal(void)
{
    static char sentence[400];
    if (!refusal.untaken)
        return NULL;
    refusal.untaken = false;
    snprintf(sentence, sizeof sentence, "%s: this launch was refused, because %s",
             emu_site_text(refusal.site), refusal.why);
    return sentence;
}

bool emu_take_finding(void)
{
    find_unread_error();
    return emu_clear_finding();
}

cudaError_t cudaPeekAtLastError(void)
{
    refusal.unread = false;
    return emu_sticky_error ? emu_sticky_error : last_error;
}

cudaError_t cudaGetLastError(void)
{
    cudaError_t error = cudaPeekAtLastError();
    last_error = cudaSuccess;
    return error;
}

#define RETURN_NAME(name, number, description)                                                     \
    case name:                                                                                     \
        return #name;
#define RETURN_DESCRIPTION(name, number, description)                                              \
    case name:                                                                                     \
        return description;

const char *cudaGetErrorName(cudaError_t error)
{
    switch (error) {
        EMU_ERRORS(RETURN_NAME)
    }
    return "unrecognized error code";
}

const char *cudaGetErrorString(cudaError_t error)
{
    switch (error) {
        EMU_ERRORS(RETURN_DESCRIPTION)
    }
    return "unrecognized error code";
}
