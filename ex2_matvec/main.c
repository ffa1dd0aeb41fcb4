// Exercise 2, matrix × vector: the host's side. Allocate, fill, copy in, launch, copy out, check.
// The next_… functions follow the command line: harness/driver.h has the outline.

#include "harness/driver.h"
#include "harness/instance.h"
#include "rungs.h"

// Name, kind, function and idea. harness/variant.h explains the rest.
static const Variant variants[] = {
    {"cpu", CPU, matvec_cpu, "two plain loops", .slow = true},
    {"cpu-threads", CPU, matvec_cpu_threads, "the rows on every core", .needs = NEEDS_OPENMP},
    {"openblas", CPU, matvec_openblas, .idea = "the CPU's library"},
    {"one-thread", CORE, matvec_one_thread, "the loops on one GPU thread", .slow = true},
    {"one-block", CORE, matvec_one_block, "one block's threads take turns", .slow = true},
    {"multi-block", CORE, matvec_multi_block, .idea = "a thread for every row"},
    {"warp-per-row", TUNED, matvec_warp_per_row, .idea = "neighbouring lanes, neighbouring floats"},
    {"block-per-row", TUNED, matvec_block_per_row, .idea = "a block a row, 16 bytes a load"},
    {"rows-per-warp", TUNED, matvec_rows_per_warp, .idea = "short rows share a warp"},
    {"split-rows", TUNED, matvec_split_rows, "several blocks share a long row",
     .prepare = matvec_split_rows_prepare},
    {"by-shape", TUNED, matvec_by_shape, "the mapping that suits the shape",
     .prepare = matvec_split_rows_prepare},
    {"cublas", LIBRARY, matvec_cublas, .idea = "cublasSgemv"},
    {"cublaslt", LIBRARY, matvec_cublaslt, "the quickest of cuBLASLt's kernels",
     .prepare = matvec_cublaslt_prepare},
    {"student", STUDENT, matvec_student, .idea = "yours, in student.cu"},
    {0},
};

// One table: every variant at one size.
static void run_variants(size_t rows, size_t cols)
{
    // Allocate. These are malloc and cudaMalloc, for the arrays that spec.c describes.
    float *a = host_operand("a"), *x = host_operand("x"), *y = host_operand("y");
    float *device_a = device_operand("a"); // on the GPU: the host must not read these
    float *device_x = device_operand("x");
    float *device_y = device_operand("y");
    cudaEvent_t start, stop;
    CUDA_CHECK(cudaEventCreate(&start));
    CUDA_CHECK(cudaEventCreate(&stop));

    while (next_inputs()) { // fills a and x: with integers, and then with random numbers
        if (device_a) {     // copy in, unless every variant runs on the CPU
            CUDA_CHECK(
                cudaMemcpy(device_a, a, rows * cols * sizeof(float), cudaMemcpyHostToDevice));
            CUDA_CHECK(cudaMemcpy(device_x, x, cols * sizeof(float), cudaMemcpyHostToDevice));
        }
        for (Result *result; (result = next_variant());) {
            if (result->variant->kind == CPU) {
                run_on_cpu(result);
            } else {
                // A launch returns at once. The GPU stamps each event when it gets that far.
                Matvec *matvec = result->variant->run;
                while (next_run(result)) { // a warm-up, and then the timed runs
                    CUDA_CHECK(cudaEventRecord(start, 0));
                    matvec(device_a, device_x, device_y, rows, cols);
                    CUDA_CHECK(cudaEventRecord(stop, 0));
                    CUDA_CHECK(cudaEventSynchronize(stop));
                    CUDA_CHECK(cudaEventElapsedTime(&result->run_ms, start, stop));
                }
                CUDA_CHECK(cudaMemcpy(y, device_y, rows * sizeof(float), cudaMemcpyDeviceToHost));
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
        run_variants(size.n[0], size.n[1]);
    return driver_end();
}
