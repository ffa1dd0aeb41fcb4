// What the harness makes of a machine's limits. rules.mk puts the stand-ins below in place of the
// back end, the card's attributes and the files of the control groups.

#include "../test.h"
#include "harness/driver/job.h"
#include "host/memory.h"
#include <math.h>
#include <string.h>

// ---- The card ----

const Backend __wrap_backend = {.name = "cuda", .real_times = true};
static int integrated, sms;

cudaError_t __wrap_cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attribute, int device)
{
    (void)device;
    *value = attribute == cudaDevAttrIntegrated            ? integrated
             : attribute == cudaDevAttrMultiProcessorCount ? sms
             : attribute == cudaDevAttrMemoryClockRate     ? 5000000 // kHz
                                                           : 256;        // the bus, in bits
    return cudaSuccess;
}

static void check_peaks(void)
{
    check(card_peak(BYTES, FP32) == 320e9, "a card's peak comes from its memory's clock and bus");
    integrated = true;
    check(isnan(card_peak(BYTES, FP32)), "an integrated GPU has none");
}

Job job; // in place of driver.c's, which would need a spec

static Cost cubic(Shape shape)
{
    return (Cost){.steps = pow((double)shape.n[0], 3)};
}

static void check_watchdog(void)
{
    static Exercise product = {
        .dimensions = 1, .square = true, .gpu_size = {{4096}}, .cost = cubic};
    job.exercise = &product;
    sms = 40;
    check(default_size().n[0] == 4096, "a T4 multiplies matrices of the default size");
    sms = 3;
    check(default_size().n[0] == 2048, "a small laptop's would meet the watchdog there");
}

// ---- A Slurm job, whose limit is above the group of its task ----

static const char *const *files = (const char *const[]){NULL}; // each path, and then its text

FILE *__wrap_fopen(const char *path, const char *mode)
{
    for (const char *const *file = files; *file; file += 2)
        if (strcmp(file[0], path) == 0)
            return fmemopen((void *)file[1], strlen(file[1]), mode);
    return NULL;
}

// clang-format off
static const char *const VERSION_2[] = {
    "/proc/self/cgroup", "0::/slurm/job_7/step_0/task_0\n",
    "/sys/fs/cgroup/slurm/job_7/step_0/task_0/memory.max", "max\n",
    "/sys/fs/cgroup/slurm/job_7/memory.max", "2000000\n",
    "/sys/fs/cgroup/slurm/memory.max", "9000000\n", NULL};
static const char *const VERSION_1[] = {
    "/proc/self/cgroup", "5:cpuset:/other\n4:memory:/job_7/step_0\n0::/\n",
    "/sys/fs/cgroup/memory/job_7/step_0/memory.limit_in_bytes", "9223372036854771712\n",
    "/sys/fs/cgroup/memory/job_7/memory.limit_in_bytes", "3000000\n", NULL};
// clang-format on

static void check_memory(void)
{
    files = VERSION_2;
    check(host_memory_available() == 2e6, "a job's memory limit is heeded under cgroup v2");
    files = VERSION_1;
    check(host_memory_available() == 3e6, "and under v1");
}

int main(void)
{
    check_peaks();
    check_watchdog();
    check_memory();
    return 0;
}
