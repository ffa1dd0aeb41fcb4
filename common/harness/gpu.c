#include "harness.h"

unsigned block_size = 256, block_height = 1;

void cuda_check(cudaError_t error, const char *call, const char *file, int line)
{
    if (error != cudaSuccess)
        fail(error == cudaErrorMemoryAllocation ? EXIT_USAGE : EXIT_DEVICE,
             "%s:%d: %s failed: %s. %s", file, line, call, cudaGetErrorString(error),
             usual_cure(error));
}

void library_check(int status, const char *call, const char *file, int line)
{
    if (status == 0)
        return;
    cuda_check(cudaGetLastError(), call, file, line); // CUDA's own reason says more, if it has one
    fail(EXIT_DEVICE,
         "%s:%d: %s failed with status %d. Try a smaller --size; `make doctor` "
         "checks that the toolkit suits the driver.",
         file, line, call, status);
}

int card_attribute(enum cudaDeviceAttr attribute)
{
    int value = 0;
    CUDA_CHECK(cudaDeviceGetAttribute(&value, attribute, 0));
    return value;
}

unsigned multiprocessor_count(void)
{
    return (unsigned)card_attribute(cudaDevAttrMultiProcessorCount);
}
