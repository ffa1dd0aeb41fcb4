// Exercise 1, vector add: the host's side. Allocate, fill, copy in, launch, copy out, check.
// The next_… functions follow the command line: harness/driver.h has the outline.

#include "harness/driver.h"
#include "harness/instance.h"
#include "rungs.h"

// Name, kind, function and idea. harness/variant.h explains the rest.
static const Variant variants[] = {
    {"cpu", CPU, vecadd_cpu, "a plain loop", .slow = true},
    {"cpu-threads", CPU, vecadd_cpu_threads, "the loop on every core", .needs = NEEDS_OPENMP},
    {"openblas", CPU, vecadd_openblas, "the CPU's library", .slow = true},
    {"one-thread", CORE, vecadd_one_thread, "the loop on one GPU thread", .slow = true},
    {"one-block", CORE, vecadd_one_block, "one block's threads take turns", .slow = true},
    {"multi-block", CORE, vecadd_multi_block, .idea = "a thread for every element"},
    {"grid-stride", TUNED, vecadd_grid_stride, .idea = "a grid sized to the card takes turns"},
    {"float4", TUNED, vecadd_float4, .idea = "16 bytes with each load and store"},
    {"throttled", TUNED, vecadd_throttled, .idea = "fewer threads at a time"},
    {"streams", TUNED, vecadd_float4, "copies in and out overlap", .needs = NEEDS_PINNED,
     .prepare = vecadd_streams_prepare, .release = vecadd_streams_release,
     .pipeline = vecadd_streams},
    {"zero-copy", TUNED, vecadd_float4, "the kernel works in host memory", .needs = NEEDS_PINNED,
     .pipeline = vecadd_zero_copy},
    {"cub", LIBRARY, vecadd_cub, .idea = "cub::DeviceTransform"},
    {"cublas", LIBRARY, vecadd_cublas, .idea = "cublasSgeam"},
    {"student", STUDENT, vecadd_student, .idea = "yours, in student.cu"},
    {0},
};

// One table: every variant at one size.
static void run_variants(size_t n)
{
    // Allocate. These are malloc and cudaMalloc, for the arrays that spec.c describes.
    float *a = host_operand("a"), *b = host_operand("b"), *c = host_operand("c");
    float *device_a = device_operand("a"); // on the GPU: the host must not read these
    float *device_b = device_operand("b");
    float *device_c = device_operand("c");
    cudaEvent_t start, stop;
    CUDA_CHECK(cudaEventCreate(&start));
    CUDA_CHECK(cudaEventCreate(&stop));

    while (next_inputs()) { // fills a and b: with integers, and then with random numbers
        if (device_a) {     // copy in, unless every variant runs on the CPU
            CUDA_CHECK(cudaMemcpy(device_a, a, n * sizeof(float), cudaMemcpyHostToDevice));
            CUDA_CHECK(cudaMemcpy(device_b, b, n * sizeof(float), cudaMemcpyHostToDevice));
        }
        for (Result *result; (result = next_variant());) {
            if (result->variant->kind == CPU) {
                run_on_cpu(result);
            } else {
                // A launch returns at once. The GPU stamps each event when it gets that far.
                Vecadd *vecadd = result->variant->run;
                while (next_run(result)) { // a warm-up, and then the timed runs
                    CUDA_CHECK(cudaEventRecord(start, 0));
                    vecadd(device_a, device_b, device_c, n);
                    CUDA_CHECK(cudaEventRecord(stop, 0));
                    CUDA_CHECK(cudaEventSynchronize(stop));
                    CUDA_CHECK(cudaEventElapsedTime(&result->run_ms, start, stop));
                }
                CUDA_CHECK(cudaMemcpy(c, device_c, n * sizeof(float), cudaMemcpyDeviceToHost));
            }
            check_output(result);
        }
    }
    CUDA_CHECK(cudaEventDestroy(start));
    CUDA_CHECK(cudaEventDestroy(stop));
}

int main(int argc, char **argv)
{
    driver_begin(exercise_of_spec(variants), argc, argv);
    for (Shape size; next_size(&size);) // each turn frees the arrays of the last
        run_variants(size.n[0]);
    return driver_end();
}
