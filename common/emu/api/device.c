// What a program can ask about the card.
#include "api.h"
#include <limits.h>

static int built_for;

int emu_capability(void)
{
    return built_for ? built_for : 750;
}

void emu_note_build(int arch, bool fast)
{
    built_for = arch > built_for ? arch : built_for;
    if (fast)
        emu_set_checks(0);
    emu_accesses_unseen |= fast;
}

cudaError_t cudaGetDeviceCount(int *count)
{
    *count = 1;
    return cudaSuccess;
}

cudaError_t cudaGetDevice(int *device)
{
    *device = 0;
    return cudaSuccess;
}

cudaError_t cudaSetDevice(int device)
{
    return emu_error(device == 0 ? cudaSuccess : cudaErrorInvalidDevice);
}

static size_t most_shared(void)
{
    return emu_device.shared_per_sm < MAX_SHARED_PER_BLOCK ? emu_device.shared_per_sm
                                                           : MAX_SHARED_PER_BLOCK;
}

cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attribute, int device)
{
    const int attributes[] = {
        [cudaDevAttrMultiProcessorCount] = (int)emu_device.sm_count,
        [cudaDevAttrMaxThreadsPerBlock] = MAX_THREADS_PER_BLOCK,
        [cudaDevAttrMaxBlockDimX] = MAX_THREADS_PER_BLOCK,
        [cudaDevAttrMaxBlockDimY] = MAX_THREADS_PER_BLOCK,
        [cudaDevAttrMaxBlockDimZ] = MAX_BLOCK_DEPTH,
        [cudaDevAttrMaxGridDimX] = INT_MAX,
        [cudaDevAttrMaxGridDimY] = MAX_GRID_HEIGHT,
        [cudaDevAttrMaxGridDimZ] = MAX_GRID_HEIGHT,
        [cudaDevAttrMaxSharedMemoryPerBlock] = SHARED_PER_BLOCK,
        [cudaDevAttrTotalConstantMemory] = 65536,
        [cudaDevAttrWarpSize] = (int)emu_warp_size,
        [cudaDevAttrMaxRegistersPerBlock] = 65536,
        [cudaDevAttrCanMapHostMemory] = 1,
        [cudaDevAttrL2CacheSize] = 1 << 20,
        [cudaDevAttrMaxThreadsPerMultiProcessor] = (int)emu_device.threads_per_sm,
        [cudaDevAttrUnifiedAddressing] = 1,
        [cudaDevAttrComputeCapabilityMajor] = emu_capability() / 100,
        [cudaDevAttrComputeCapabilityMinor] = emu_capability() / 10 % 10,
        [cudaDevAttrMaxSharedMemoryPerMultiprocessor] = (int)emu_device.shared_per_sm,
        [cudaDevAttrMaxRegistersPerMultiprocessor] = 65536,
        [cudaDevAttrManagedMemory] = 1,
        [cudaDevAttrConcurrentManagedAccess] = 1,
        [cudaDevAttrMemoryPoolsSupported] = 1,
        [cudaDevAttrMaxPersistingL2CacheSize] = emu_capability() >= 800 ? 1 << 19 : 0,
        [cudaDevAttrConcurrentKernels] = 1,
        [cudaDevAttrGpuOverlap] = 1,
        [cudaDevAttrAsyncEngineCount] = 2,
        [cudaDevAttrMaxPitch] = INT_MAX,
        [cudaDevAttrTextureAlignment] = 512,
        [cudaDevAttrCooperativeLaunch] = 1,
        [cudaDevAttrMaxSharedMemoryPerBlockOptin] = (int)most_shared(),
        [cudaDevAttrMaxBlocksPerMultiprocessor] = (int)emu_device.blocks_per_sm,
        [cudaDevAttrClockRate] = 1000000,       // in kHz: clock64() counts nanoseconds
        [cudaDevAttrMemoryClockRate] = 1000000, // programs divide by these two
        [cudaDevAttrGlobalMemoryBusWidth] = 64,
        [cudaDevAttrClusterLaunch] = 0,
    };
    if (device != 0)
        return emu_error(cudaErrorInvalidDevice);
    if ((size_t)attribute >= sizeof attributes / sizeof *attributes)
        return emu_error(cudaErrorInvalidValue);
    *value = attributes[attribute];
    return cudaSuccess;
}

static int attribute(enum cudaDeviceAttr which)
{
    int value = 0;
    cudaDeviceGetAttribute(&value, which, 0);
    return value;
}

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *properties, int device)
{
    if (device != 0)
        return emu_error(cudaErrorInvalidDevice);
    *properties = (struct cudaDeviceProp){
        .name = "CPU emulator",
        .totalGlobalMem = emu_capacity(),
        .totalConstMem = (size_t)attribute(cudaDevAttrTotalConstantMemory),
        .sharedMemPerBlock = SHARED_PER_BLOCK,
        .sharedMemPerBlockOptin = most_shared(),
        .sharedMemPerMultiprocessor = emu_device.shared_per_sm,
        .regsPerBlock = attribute(cudaDevAttrMaxRegistersPerBlock),
        .regsPerMultiprocessor = attribute(cudaDevAttrMaxRegistersPerMultiprocessor),
        .warpSize = (int)emu_warp_size,
        .maxThreadsPerBlock = MAX_THREADS_PER_BLOCK,
        .maxThreadsDim = {MAX_THREADS_PER_BLOCK, MAX_THREADS_PER_BLOCK, MAX_BLOCK_DEPTH},
        .maxGridSize = {INT_MAX, MAX_GRID_HEIGHT, MAX_GRID_HEIGHT},
        .major = attribute(cudaDevAttrComputeCapabilityMajor),
        .minor = attribute(cudaDevAttrComputeCapabilityMinor),
        .multiProcessorCount = (int)emu_device.sm_count,
        .maxThreadsPerMultiProcessor = (int)emu_device.threads_per_sm,
        .maxBlocksPerMultiProcessor = (int)emu_device.blocks_per_sm,
        .l2CacheSize = attribute(cudaDevAttrL2CacheSize),
        .canMapHostMemory = 1,
        .unifiedAddressing = 1,
        .managedMemory = 1,
        .cooperativeLaunch = 1,
        .concurrentManagedAccess = 1,
        .memoryPoolsSupported = 1,
        .concurrentKernels = 1,
        .deviceOverlap = 1,
        .asyncEngineCount = attribute(cudaDevAttrAsyncEngineCount),
        .canUseHostPointerForRegisteredMem = 1,
        .hostRegisterSupported = 1,
        .globalL1CacheSupported = 1,
        .localL1CacheSupported = 1,
        .persistingL2CacheMaxSize = attribute(cudaDevAttrMaxPersistingL2CacheSize),
        .accessPolicyMaxWindowSize = emu_capability() >= 800 ? 1 << 27 : 0,
        .clockRate = attribute(cudaDevAttrClockRate),
        .memoryClockRate = attribute(cudaDevAttrMemoryClockRate),
        .memoryBusWidth = attribute(cudaDevAttrGlobalMemoryBusWidth),
        .memPitch = INT_MAX,
        .textureAlignment = (size_t)attribute(cudaDevAttrTextureAlignment),
        .surfaceAlignment = (size_t)attribute(cudaDevAttrTextureAlignment),
    };
    return cudaSuccess;
}

cudaError_t cudaDriverGetVersion(int *version)
{
    return cudaRuntimeGetVersion(version);
}

cudaError_t cudaRuntimeGetVersion(int *version)
{
    *version = CUDART_VERSION;
    return cudaSuccess;
}

// ---- Waiting ----

cudaError_t cudaDeviceSynchronize(void)
{
    HOLD_RUNTIME;
    EMIT(host_waits, );
    emu_host_wait_for_all();
    return emu_sticky_error;
}
