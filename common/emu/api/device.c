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
    built_for = MAX(built_for, arch);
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

// X(attribute, member of cudaDeviceProp, value); the others are 0. Clocks are in kHz, and clock64()
// counts nanoseconds. Programs divide by the memory's clock and by the width of its bus.
#define FIGURES(X)                                                                                 \
    X(MultiProcessorCount, multiProcessorCount, emu_device.sm_count)                               \
    X(MaxThreadsPerBlock, maxThreadsPerBlock, MAX_THREADS_PER_BLOCK)                               \
    X(MaxBlockDimX, maxThreadsDim[0], MAX_THREADS_PER_BLOCK)                                       \
    X(MaxBlockDimY, maxThreadsDim[1], MAX_THREADS_PER_BLOCK)                                       \
    X(MaxBlockDimZ, maxThreadsDim[2], MAX_BLOCK_DEPTH)                                             \
    X(MaxGridDimX, maxGridSize[0], INT_MAX)                                                        \
    X(MaxGridDimY, maxGridSize[1], MAX_GRID_HEIGHT)                                                \
    X(MaxGridDimZ, maxGridSize[2], MAX_GRID_HEIGHT)                                                \
    X(MaxSharedMemoryPerBlock, sharedMemPerBlock, SHARED_PER_BLOCK)                                \
    X(TotalConstantMemory, totalConstMem, 65536)                                                   \
    X(WarpSize, warpSize, emu_warp_size)                                                           \
    X(MaxRegistersPerBlock, regsPerBlock, 65536)                                                   \
    X(CanMapHostMemory, canMapHostMemory, 1)                                                       \
    X(L2CacheSize, l2CacheSize, 1 << 20)                                                           \
    X(MaxThreadsPerMultiProcessor, maxThreadsPerMultiProcessor, emu_device.threads_per_sm)         \
    X(UnifiedAddressing, unifiedAddressing, 1)                                                     \
    X(ComputeCapabilityMajor, major, emu_capability() / 100)                                       \
    X(ComputeCapabilityMinor, minor, emu_capability() / 10 % 10)                                   \
    X(MaxSharedMemoryPerMultiprocessor, sharedMemPerMultiprocessor, emu_device.shared_per_sm)      \
    X(MaxRegistersPerMultiprocessor, regsPerMultiprocessor, 65536)                                 \
    X(ManagedMemory, managedMemory, 1)                                                             \
    X(ConcurrentManagedAccess, concurrentManagedAccess, 1)                                         \
    X(MemoryPoolsSupported, memoryPoolsSupported, 1)                                               \
    X(MaxPersistingL2CacheSize, persistingL2CacheMaxSize, emu_capability() >= 800 ? 1 << 19 : 0)   \
    X(ConcurrentKernels, concurrentKernels, 1)                                                     \
    X(GpuOverlap, deviceOverlap, 1)                                                                \
    X(AsyncEngineCount, asyncEngineCount, 2)                                                       \
    X(MaxPitch, memPitch, INT_MAX)                                                                 \
    X(TextureAlignment, textureAlignment, 512)                                                     \
    X(CooperativeLaunch, cooperativeLaunch, 1)                                                     \
    X(MaxSharedMemoryPerBlockOptin, sharedMemPerBlockOptin,                                        \
      MIN(emu_device.shared_per_sm, MAX_SHARED_PER_BLOCK))                                         \
    X(MaxBlocksPerMultiprocessor, maxBlocksPerMultiProcessor, emu_device.blocks_per_sm)            \
    X(ClockRate, clockRate, 1000000)                                                               \
    X(MemoryClockRate, memoryClockRate, 1000000)                                                   \
    X(GlobalMemoryBusWidth, memoryBusWidth, 64)                                                    \
    X(ClusterLaunch, clusterLaunch, 0)

#define AS_ATTRIBUTE(attribute, property, value) [cudaDevAttr##attribute] = (int)(value),
#define AS_PROPERTY(attribute, property, value)                                                    \
    .property = (__typeof__(properties->property))(value),

cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attribute, int device)
{
    const int attributes[] = {FIGURES(AS_ATTRIBUTE)};
    if (device != 0)
        return emu_error(cudaErrorInvalidDevice);
    if ((size_t)attribute >= sizeof attributes / sizeof *attributes)
        return emu_error(cudaErrorInvalidValue);
    *value = attributes[attribute];
    return cudaSuccess;
}

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *properties, int device)
{
    if (device != 0)
        return emu_error(cudaErrorInvalidDevice);
    *properties =
        (struct cudaDeviceProp){.name = "CPU emulator",
                                .totalGlobalMem = emu_capacity(),
                                .canUseHostPointerForRegisteredMem = 1,
                                .hostRegisterSupported = 1,
                                .globalL1CacheSupported = 1,
                                .localL1CacheSupported = 1,
                                .accessPolicyMaxWindowSize = emu_capability() >= 800 ? 1 << 27 : 0,
                                .surfaceAlignment = 512,
                                FIGURES(AS_PROPERTY)};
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
