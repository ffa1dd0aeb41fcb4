// The runtime API: what it does and what it refuses. On a GPU this shows that the emulator agrees.
#include "../test.h"
#include "backend/backend.h"
#include <stdlib.h>
#include <string.h>

static __device__ int counters[4] = {1, 2, 3, 4};
static __constant__ float weights[2];

static __global__ void nothing()
{
}

static __global__ void __launch_bounds__(64) at_most_64()
{
}

static __global__ void large_shared(int *out)
{
    extern __shared__ int many[];
    many[15000] = 7;
    *out = many[15000];
}

static __global__ void weigh(int *out)
{
    *out = counters[3]++ * (int)weights[1];
}

static __global__ void add_to(int *out, char small, double large)
{
    atomicAdd(out, small + (int)large);
}

static void expect(cudaError_t got, cudaError_t wanted, const char *name)
{
    if (!check(got == wanted, "%s: %s", name, cudaGetErrorName(wanted)))
        printf("    got %s\n", cudaGetErrorName(got));
    cudaGetLastError();
}

static int fetch(const int *device)
{
    int value = -1;
    cudaMemcpy(&value, device, sizeof value, cudaMemcpyDeviceToHost);
    return value;
}

static void expect_refused(dim3 grid, dim3 block, const char *name)
{
    nothing<<<grid, block>>>();
    cudaError_t error = cudaGetLastError();
    bool as_in_cuda_13 = backend.real_times && error == cudaErrorInvalidValue;
    expect(error, as_in_cuda_13 ? cudaErrorInvalidValue : cudaErrorInvalidConfiguration, name);
}

static void test_launch_limits(int *out)
{
    expect_refused(1, 1025, "1025 threads a block");
    expect_refused(1, dim3(32, 33), "32 x 33 threads a block");
    expect_refused(1, dim3(1, 1, 65), "a block 65 deep");
    expect_refused(0, 1, "an empty grid");
    expect_refused(1, 0, "an empty block");
    expect_refused(dim3(1, 65536), 1, "a grid 65536 high");

    nothing<<<dim3(1, 65535), 1>>>();
    nothing<<<1, 1024>>>();
    at_most_64<<<1, 64>>>();
    expect(cudaGetLastError(), cudaSuccess, "launches at the limits");
    int blocks = 0, threads = 0;
    cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, at_most_64);
    check(threads == 64, "the suggested block keeps within __launch_bounds__");
    at_most_64<<<1, 65>>>();
    expect(cudaGetLastError(), cudaErrorInvalidValue, "more threads than __launch_bounds__");

    large_shared<<<1, 1, 62000>>>(out);
    expect(cudaGetLastError(), cudaErrorInvalidValue, "over 48 KB of shared memory");
    cudaFuncSetAttribute(large_shared, cudaFuncAttributeMaxDynamicSharedMemorySize, 62000);
    large_shared<<<1, 1, 62000>>>(out);
    check(cudaGetLastError() == cudaSuccess && fetch(out) == 7, "a kernel can opt in to more");

    nothing<<<0, 1>>>();
    bool kept = cudaDeviceSynchronize() == cudaSuccess && cudaPeekAtLastError() != cudaSuccess;
    check(kept && cudaGetLastError() != cudaSuccess && cudaGetLastError() == cudaSuccess,
          "a refused launch's error stays until it is read, and synchronising does not return it");
}

static void test_launch_calls(int *out)
{
    char small = 1;
    double large = 10;
    void *arguments[] = {&out, &small, &large};
    cudaMemset(out, 0, sizeof *out);
    cudaLaunchKernel((const void *)add_to, 2, 3, arguments, 0, 0);
    cudaLaunchKernel(add_to, 1, 1, arguments);
    cudaLaunchCooperativeKernel(reinterpret_cast<void *>(&add_to), 1, 2, arguments, 0, 0);
    check(fetch(out) == 99, "launches with an array of arguments");
    cudaLaunchConfig_t config = {};
    config.gridDim = 2;
    config.blockDim = 5;
    cudaLaunchKernelEx(&config, add_to, out, 2, 1);
    check(fetch(out) == 129, "cudaLaunchKernelEx converts its arguments to the kernel's types");

    int each = 0, multiprocessors = 0;
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, add_to, 96, 0);
    cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0);
    unsigned most = (unsigned)(each * multiprocessors);
    expect(cudaLaunchCooperativeKernel(add_to, most, 96, arguments), cudaSuccess,
           "a cooperative grid sized by occupancy");
    expect(cudaLaunchCooperativeKernel(add_to, most + 1, 96, arguments),
           cudaErrorCooperativeLaunchTooLarge, "one block more");
}

static void test_allocation(int *out)
{
    void *pointer = out;
    expect(cudaMalloc(&pointer, (size_t)1 << 50), cudaErrorMemoryAllocation, "a petabyte");
    check(cudaMalloc(&pointer, 0) == cudaSuccess && !pointer, "no bytes give NULL");
    check((size_t)out % 256 == 0, "allocations are aligned to 256 bytes");
    expect(cudaFree(NULL), cudaSuccess, "freeing NULL");
    expect(cudaFree(&pointer), cudaErrorInvalidValue, "freeing host memory");
    expect(cudaSetDevice(99), cudaErrorInvalidDevice, "device 99");

    int *pinned;
    cudaMallocHost(&pinned, sizeof *pinned);
    *pinned = 0;
    add_to<<<1, 1>>>(pinned, 1, 2);
    check(cudaDeviceSynchronize() == cudaSuccess && *pinned == 3, "a kernel uses pinned memory");
    expect(cudaFreeHost(pinned), cudaSuccess, "freeing it");

    void *page = aligned_alloc(4096, 4096);
    expect(cudaHostUnregister(page), cudaErrorHostMemoryNotRegistered, "unregistering too soon");
    expect(cudaHostRegister(page, 4096, 0), cudaSuccess, "registering");
    expect(cudaHostRegister(page, 4096, 0), cudaErrorHostMemoryAlreadyRegistered, "and again");
    expect(cudaHostUnregister(page), cudaSuccess, "unregistering");
    free(page);
}

static void test_copies(int *out)
{
    char *rows, text[7] = "";
    size_t pitch;
    cudaMallocPitch(&rows, &pitch, 3, 2);
    cudaMemcpy2D(rows, pitch, "abcdef", 3, 3, 2, cudaMemcpyHostToDevice);
    cudaMemset2D(rows + 1, pitch, '-', 1, 2);
    cudaMemcpy2D(text, 3, rows, pitch, 3, 2, cudaMemcpyDefault);
    check(!strcmp(text, "a-cd-f"), "2-D copies and fills");
    expect(cudaMemcpy2D(rows, pitch, text, 2, 3, 2, cudaMemcpyHostToDevice),
           cudaErrorInvalidPitchValue, "rows wider than their pitch");
    cudaFree(rows);

    float host_weights[2] = {0, 5};
    int after = 0;
    cudaMemcpyToSymbol(weights, host_weights, sizeof weights);
    weigh<<<1, 1>>>(out);
    cudaMemcpyFromSymbol(&after, counters, sizeof after, 3 * sizeof(int));
    check(fetch(out) == 20 && after == 5, "__device__ and __constant__ variables");
    expect(cudaMemcpyToSymbol(after, &after, sizeof after), cudaErrorInvalidSymbol,
           "a host variable as a symbol");
}

static void test_streams(int *out)
{
    cudaStream_t stream;
    cudaEvent_t start, stop;
    cudaStreamCreate(&stream);
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    float ms = -1;
    expect(cudaEventElapsedTime(&ms, start, stop), cudaErrorInvalidResourceHandle,
           "the time between events never recorded");
    cudaEventRecord(start, stream);
    cudaMemsetAsync(out, 0, sizeof *out, stream);
    add_to<<<4, 8, 0, stream>>>(out, 1, 0);
    cudaEventRecord(stop, stream);
    cudaStreamSynchronize(stream);
    cudaEventElapsedTime(&ms, start, stop);
    check(fetch(out) == 32 && ms > 0, "work in a stream runs in order, between its events");
    expect(cudaStreamDestroy(stream), cudaSuccess, "destroying a stream");
}

static __global__ void double_it(int *value)
{
    *value *= 2;
}

// Every step depends on the last, and is ordered after it in a different way.
static void test_order_between_streams(int *out)
{
    cudaStream_t blocking, free_running;
    cudaEvent_t event;
    cudaStreamCreate(&blocking);
    cudaStreamCreateWithFlags(&free_running, cudaStreamNonBlocking);
    cudaEventCreateWithFlags(&event, cudaEventDisableTiming);
    cudaMemsetAsync(out, 0, sizeof *out);
    add_to<<<1, 1, 0, blocking>>>(out, 1, 0);
    double_it<<<1, 1>>>(out);
    cudaEventRecord(event);
    cudaStreamWaitEvent(free_running, event);
    double_it<<<1, 1, 0, free_running>>>(out);
    cudaStreamSynchronize(free_running);
    double_it<<<1, 1, 0, blocking>>>(out);
    cudaDeviceSynchronize();
    add_to<<<1, 1, 0, free_running>>>(out, 1, 0); // atomics need no order
    add_to<<<1, 1, 0, blocking>>>(out, 1, 0);
    cudaEventRecord(event, free_running);
    cudaEventSynchronize(event);
    check(fetch(out) == 10, "events, waits and the default stream order work between streams");
}

int main()
{
    int *out;
    cudaMalloc(&out, sizeof *out);
    test_launch_limits(out);
    test_launch_calls(out);
    test_allocation(out);
    test_copies(out);
    test_streams(out);
    test_order_between_streams(out);
}
