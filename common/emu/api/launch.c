// Launches: what a GPU would refuse, and what is known about each kernel.
#include "api.h"
#include "emu/estimate.h"
#include <limits.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <unwind.h>

typedef struct Kernel {
    const void *address;
    EmuUnpacker *unpacker;
    size_t most_dynamic_shared;
    bool opted_in;
    struct Kernel *next;
} Kernel;

static Kernel *kernel_at(const void *address)
{
    HOLD_RUNTIME;
    static Kernel *kernels;
    for (Kernel *kernel = kernels; kernel; kernel = kernel->next)
        if (kernel->address == address)
            return kernel;
    Kernel *kernel = emu_zeroed(1, sizeof *kernel);
    *kernel = (Kernel){address, NULL, SHARED_PER_BLOCK, false, kernels};
    return kernels = kernel;
}

void emu_register_kernel(const void *kernel, EmuUnpacker *unpacker)
{
    kernel_at(kernel)->unpacker = unpacker;
}

// A kernel's first statement announces its __launch_bounds__, before it uses any argument. So to
// learn them, call it with none, and have emu_enter_kernel jump back.
static jmp_buf *asking;
static unsigned announced;

static int most_threads_of(const void *kernel)
{
    HOLD_RUNTIME;
    jmp_buf back;
    asking = &back;
    if (setjmp(back) == 0)
        ((void (*)(void))kernel)();
    asking = NULL;
    return announced ? (int)announced : MAX_THREADS_PER_BLOCK;
}

cudaError_t cudaFuncSetAttribute(const void *kernel, enum cudaFuncAttribute attribute, int value)
{
    if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize)
        return cudaSuccess;
    if (value < 0 || value > MAX_SHARED_PER_BLOCK)
        return emu_error(cudaErrorInvalidValue);
    kernel_at(kernel)->most_dynamic_shared = (size_t)value;
    kernel_at(kernel)->opted_in = true;
    return cudaSuccess;
}

cudaError_t cudaFuncSetCacheConfig(const void *kernel, enum cudaFuncCache preference)
{
    (void)kernel, (void)preference;
    return cudaSuccess;
}

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attributes, const void *kernel)
{
    *attributes = (struct cudaFuncAttributes){
        .maxThreadsPerBlock = most_threads_of(kernel),
        .ptxVersion = emu_capability() / 10,
        .binaryVersion = emu_capability() / 10,
        .maxDynamicSharedSizeBytes = (int)kernel_at(kernel)->most_dynamic_shared,
    };
    return cudaSuccess;
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel,
                                                          int threads, size_t shared_bytes)
{
    if (threads <= 0)
        return emu_error(cudaErrorInvalidValue);
    bool allowed = shared_bytes <= kernel_at(kernel)->most_dynamic_shared;
    *blocks = allowed ? (int)emu_occupancy((unsigned)threads, shared_bytes) : 0;
    return cudaSuccess;
}

// ---- Launching ----

// Here, so that every program with a launch links it.
__attribute__((constructor(104))) static void explain_if_asked(void)
{
    if (!emu_accesses_unseen)
        emu_explain_if_asked();
    else if (getenv("EMU_EXPLAIN"))
        fputs("emulator: EMU_EXPLAIN needs a program built without --fast\n", stderr);
}

// Why a GPU would refuse a launch of that shape, or NULL.
static const char *fault_in_shape(dim3 grid, dim3 block)
{
    if (volume(grid) == 0)
        return "it has no blocks (a division such as n / 256 rounds down to 0: round up)";
    if (volume(block) == 0)
        return "it has no threads";
    if (volume(block) > (double)MAX_THREADS_PER_BLOCK)
        return emu_text("a block has %.0f threads, over the limit of %d", volume(block),
                        MAX_THREADS_PER_BLOCK);
    if (block.z > MAX_BLOCK_DEPTH)
        return emu_text("blockDim.z is %u, over the limit of %d", block.z, MAX_BLOCK_DEPTH);
    if (grid.x > INT_MAX || grid.y > MAX_GRID_HEIGHT || grid.z > MAX_GRID_HEIGHT)
        return emu_text("its grid is %u × %u × %u, over the limit of %d × %d × %d", grid.x, grid.y,
                        grid.z, INT_MAX, MAX_GRID_HEIGHT, MAX_GRID_HEIGHT);
    return NULL;
}

static cudaError_t launch(const EmuConfig *config, bool cooperative, void (*call)(void *),
                          void *closure)
{
    HOLD_RUNTIME;
    emu_tally_request(config->grid);
    const char *why = fault_in_shape(config->grid, config->block);
    if (why && !emu_sticky_error)
        return emu_refuse_launch(cudaErrorInvalidConfiguration, config->site, why);
    if (emu_sticky_error || emu_has_found())
        return emu_sticky_error;
    unsigned room = emu_occupancy((unsigned)volume(config->block), config->shared_bytes);
    if (cooperative && room && volume(config->grid) > room * emu_device.sm_count)
        return emu_error(cudaErrorCooperativeLaunchTooLarge);
    emu_queue_begin(emu_queue_of(config->stream));
    Launch whole = {*config, cooperative, call, .closure = closure};
    cudaError_t (*run)(const Launch *) = emu_run_grid;
    FOR_EACH_LISTENER (listener, take_launch)
        run = listener->take_launch;
    cudaError_t error = run(&whole);
    emu_queue_end();
    emu_tally_run();
    return error;
}

cudaError_t emu_launch(const EmuConfig *config, void (*call)(void *), void *closure)
{
    return launch(config, false, call, closure);
}

// Only the kernel knows which it is, so its first thread finishes the checks on the launch.
static void check_kernel_limits(const void *address, unsigned most_threads)
{
    const EmuConfig *config = &emu_grid.config;
    size_t most_shared = kernel_at(address)->most_dynamic_shared;
    emu_grid.opted_in = kernel_at(address)->opted_in;
    const char *why = NULL;
    if (config->shared_bytes > most_shared)
        why = emu_text("it asks for %zu bytes of shared memory, over the limit of %zu",
                       config->shared_bytes, most_shared);
    else if (most_threads && emu_grid.block_size > most_threads)
        why = emu_text("a block has %u threads, over its __launch_bounds__ of %u",
                       emu_grid.block_size, most_threads);
    if (why)
        emu_abandon(emu_refuse_launch(cudaErrorInvalidValue, config->site, why));
}

void emu_enter_kernel(const char *name, unsigned most_threads)
{
    if (asking) {
        announced = most_threads;
        longjmp(*asking, 1);
    }
    if (!emu_thread || emu_thread->entered) {
        emu_find(ALWAYS, emu_site(CALLER_OF_CALLER, NULL),
                 "Launch it: kernel<<<blocks, threads>>>(...).",
                 "the kernel %s was called like an ordinary function", name);
        emu_exit_on_finding();
    }
    emu_thread->entered = true;
    if (emu_grid.name)
        return;
    emu_grid.name = name;
    emu_grid.kernel_site = CALL_SITE;
    emu_grid.kernel = _Unwind_FindEnclosingFunction(__builtin_return_address(0));
    check_kernel_limits(emu_grid.kernel, most_threads);
}

typedef struct {
    const Kernel *kernel;
    void **arguments;
} PackedCall;

static void call_packed(void *closure)
{
    const PackedCall *call = closure;
    call->kernel->unpacker(call->kernel->address, call->arguments);
}

static cudaError_t launch_packed(const void *address, EmuConfig config, void **arguments,
                                 bool cooperative)
{
    PackedCall call = {kernel_at(address), arguments};
    if (!call.kernel->unpacker)
        return emu_error(cudaErrorInvalidDeviceFunction);
    return launch(&config, cooperative, call_packed, &call);
}

cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                             size_t shared_bytes, cudaStream_t stream)
{
    return launch_packed(kernel, (EmuConfig){grid, block, shared_bytes, stream, 0}, arguments,
                         false);
}

cudaError_t cudaLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                        size_t shared_bytes, cudaStream_t stream)
{
    return launch_packed(kernel, (EmuConfig){grid, block, shared_bytes, stream, 0}, arguments,
                         true);
}
