#include "harness.h"
#include <stdarg.h>

enum { MAX_WORKSPACES = 64 };

static void *workspaces[MAX_WORKSPACES];
static size_t workspace_count;
static char reason[200];

void *workspace(size_t bytes)
{
    void *workspace = NULL; // the emulator calls the array by this name
    cudaError_t error = workspace_count < MAX_WORKSPACES ? cudaMalloc(&workspace, bytes ? bytes : 1)
                                                         : cudaErrorMemoryAllocation;
    if (error == cudaErrorMemoryAllocation) {
        cudaGetLastError();
        decline("the card has no room for its workspace; try a smaller --size");
        return NULL;
    }
    CUDA_CHECK(error);
    return workspaces[workspace_count++] = workspace;
}

void decline(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
}

const char *declined(void)
{
    return reason[0] ? reason : NULL;
}

void workspace_reset(void)
{
    while (workspace_count > 0)
        CUDA_CHECK(cudaFree(workspaces[--workspace_count]));
    reason[0] = '\0';
}
