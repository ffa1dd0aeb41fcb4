// Turns preprocessed CUDA on standard input into C++ on standard output, keeping every line where
// it is. Exits with status 3 if the source uses something that the emulator cannot run.
//
//     --host           the file is not CUDA: only look for what cannot run
//     --relocatable    its device variables may be `extern` in other files
//     --headers        only look for a toolkit's headers, and write nothing
//     --has-volatile   write nothing; the status is 0 if the program itself says `volatile`
#include "rewrite.h"

struct Function function;

static const struct {
    const char *words, *what;
} unsupported[] = {
    {"cublasHandle_t cublasStatus_t cublasCreate cublasLtHandle_t", "cuBLAS"},
    {"cusparseHandle_t cusparseStatus_t cusparseCreate", "cuSPARSE"},
    {"curandState curandState_t curandGenerator_t curand_init", "cuRAND"},
    {"cufftHandle cufftComplex", "cuFFT"},
    {"CUdevice CUcontext CUmodule CUresult CUdeviceptr cuInit", "the driver API"},
    {"__nv_fp8_e4m3 __nv_fp8_e5m2", "8-bit floats"},
    {"__cluster_dims__ this_cluster cudaLaunchAttributeClusterDimension", "thread block clusters"},
    {"cudaLaunchAttribute", "launch attributes"},
    {"cudaGraph_t cudaGraphExec_t cudaStreamBeginCapture", "CUDA graphs"},
    {"cudaTextureObject_t cudaSurfaceObject_t cudaArray cudaArray_t cudaBindTexture "
     "cudaReadModeElementType tex1Dfetch tex2D",
     "textures and surfaces"},
};

#define LIBCUXX_LACKS                                                                              \
    "atomic atomic_ref atomic_thread_fence latch counting_semaphore binary_semaphore ptx device "  \
    "annotated_ptr access_property"

static void rewrite_device_code(size_t i)
{
    if (is_one_of(i, "asm __asm __asm__")) {
        rewrite_assembly(i);
    } else if (is(i, "return") && is(i + 1, ";")) {
        int depth = count_of(function.body, i, "{") - count_of(function.body, i, "}");
        replace(i, "{ emu_return(%s); return", depth == 1 ? "true" : "false");
        replace(i + 1, "; }");
    } else if (function.also_for_host) {
        return;
    } else if (is(i, "clock") && is(i + 1, "(") && is(i + 2, ")") && !is_one_of(i - 1, ". >")) {
        replace(i, "clock64");
    } else if (starts_launch(i)) {
        refuse(i, "a launch from inside a kernel");
    } else if ((is(i, "malloc") && is(i + 1, "(")) || (is(i, "new") && !is(i + 1, "("))) {
        refuse(i, "malloc or new inside a kernel");
    } else if (is(i, "static") && !declares_function(i)) {
        rewrite_variables(i);
    }
}

static void rewrite_function(size_t i)
{
    size_t body = function_body(i);
    if (body && i > function.end)
        function = (struct Function){body, partner(body), is(i, "__global__"),
                                     find_word(declaration_start(i), body, "__host__")};
    if (body && is(i, "__global__"))
        rewrite_kernel(i, body);
    erase(i, i);
}

static void refuse_if_unsupported(size_t i)
{
    for (size_t u = 0; u < sizeof unsupported / sizeof *unsupported; u++)
        if (is_one_of(i, unsupported[u].words))
            refuse(i, unsupported[u].what);
    bool qualifies = is(i + 1, ":") && is(i + 2, ":");
    if (is_one_of(i, "thrust cub") && (qualifies || is(i - 2, "using")))
        refuse(i, "Thrust, CUB or libcu++");
    if (is(i, "cuda") && qualifies && is_one_of(i + 3, LIBCUXX_LACKS))
        refuse(i, text_of("libcu++'s %s", spelling(i, i + 3)));
}

static void rewrite(size_t i)
{
    if (i == function.end)
        rewrite_loops();
    if (is(i, "__global__") || (is(i, "__device__") && declares_function(i))) {
        rewrite_function(i);
    } else if (is_one_of(i, "__shared__ __device__ __constant__ __managed__")) {
        rewrite_variables(i);
    } else if (is(i, "__host__")) {
        erase(i, i);
    } else if (i > function.body && i < function.end) {
        rewrite_device_code(i);
    } else if (starts_launch(i)) {
        rewrite_launch(i);
    } else if (is(i, "void")) {
        rewrite_void_cast(i);
    }
}

static bool has_volatile(void)
{
    for (size_t i = 1; i < token_count; i++)
        if (!tokens[i].system && is(i, "volatile") && !is_one_of(i - 1, "asm __asm __asm__"))
            return true;
    return false;
}

int main(int argc, char **argv)
{
    const char *mode = argc > 1 ? argv[1] : "";
    char *source = NULL;
    size_t room = 0;
    if (getdelim(&source, &room, '\0', stdin) < 0) {
        fputs("rewriter: there is nothing on standard input\n", stderr);
        return 1;
    }
    tokens_read(source);
    relocatable = !strcmp(mode, "--relocatable");
    if (!strcmp(mode, "--headers"))
        return 0;
    if (!strcmp(mode, "--has-volatile"))
        return !has_volatile();
    for (size_t i = 1; i < token_count - 1; i++) {
        if (tokens[i].system)
            continue;
        refuse_if_unsupported(i);
        if (strcmp(mode, "--host") != 0)
            rewrite(i);
    }
    for (size_t i = 1; i < token_count - 1; i++)
        if (is(i, "__launch_bounds__"))
            erase(i, partner(i + 1));
    tokens_write(stdout);
    return fflush(stdout) != 0 || ferror(stdout);
}
