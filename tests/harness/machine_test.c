// What the harness makes of machines that this one is not: Slurm's nodes, and integrated GPUs.

#include "../test.h"
#include "harness/harness.h"
#include "host/memory.h"
#include <math.h>
#include <string.h>

static const char *const *files; // paths and contents by turns, ending in NULL
static int integrated;

const Backend __wrap_backend = {"cuda", "card", .real_times = true};

FILE *__wrap_fopen(const char *path, const char *mode)
{
    for (const char *const *file = files; file && *file; file += 2)
        if (strcmp(*file, path) == 0)
            return fmemopen((void *)file[1], strlen(file[1]), mode);
    return NULL;
}

cudaError_t __wrap_cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attribute, int device)
{
    (void)device;
    *value = attribute == cudaDevAttrIntegrated ? integrated : 1000;
    return cudaSuccess;
}

int main(void)
{
    // clang-format off
    files = (const char *const[]){
        "/proc/self/cgroup", "0::/slurm/job_7/step_0/task_0\n",
        "/sys/fs/cgroup/slurm/job_7/step_0/task_0/memory.max", "max\n",
        "/sys/fs/cgroup/slurm/job_7/memory.max", "5000000\n", NULL};
    check(host_memory_available() == 5e6, "a job's memory limit binds its tasks");

    files = (const char *const[]){
        "/proc/self/cgroup", "9:cpuset:/slurm\n4:memory:/slurm/job_7/step_0\n",
        "/sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n",
        "/sys/fs/cgroup/memory/slurm/job_7/memory.limit_in_bytes", "6000000\n", NULL};
    check(host_memory_available() == 6e6, "with version 1 of control groups too");
    // clang-format on

    check(card_peak(BYTES, FP32) == 2 * 1e6 * 125, "a card's peak comes from its attributes");
    integrated = 1;
    check(isnan(card_peak(BYTES, FP32)), "and an integrated GPU has none");
    return 0;
}
