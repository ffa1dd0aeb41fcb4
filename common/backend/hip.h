// CUDA's names for HIP's, so that the same .c and .cu files build for AMD's cards. BACKEND=hip
// puts this in place of cuda_runtime.h, and after it each name of HIP's with "cuda" for "hip".
#pragma once

#ifdef __HIP__ // a .cu file, under hipcc
#include <hip/hip_runtime.h>
#else
#include <hip/hip_runtime_api.h>
#endif

// ---- The same thing, under another name ----

#define cudaDeviceProp hipDeviceProp_t
#define cudaDeviceAttr hipDeviceAttribute_t
#define cudaDevAttrClockRate hipDeviceAttributeClockRate
#define cudaDevAttrCooperativeLaunch hipDeviceAttributeCooperativeLaunch
#define cudaDevAttrGlobalMemoryBusWidth hipDeviceAttributeMemoryBusWidth
#define cudaDevAttrIntegrated hipDeviceAttributeIntegrated
#define cudaDevAttrKernelExecTimeout hipDeviceAttributeKernelExecTimeout
#define cudaDevAttrL2CacheSize hipDeviceAttributeL2CacheSize
#define cudaDevAttrMaxSharedMemoryPerBlockOptin hipDeviceAttributeMaxSharedMemoryPerBlock
#define cudaDevAttrMaxSharedMemoryPerMultiprocessor                                                \
    hipDeviceAttributeMaxSharedMemoryPerMultiprocessor
#define cudaDevAttrMaxThreadsPerMultiProcessor hipDeviceAttributeMaxThreadsPerMultiProcessor
#define cudaDevAttrMemoryClockRate hipDeviceAttributeMemoryClockRate
#define cudaDevAttrMultiProcessorCount hipDeviceAttributeMultiprocessorCount
#define cudaDevAttrWarpSize hipDeviceAttributeWarpSize
#define cudaErrorLaunchTimeout hipErrorLaunchTimeOut
#define cudaErrorMemoryAllocation hipErrorOutOfMemory
#define cudaErrorNoKernelImageForDevice hipErrorNoBinaryForGpu
#define cudaFreeHost hipHostFree
#define cudaHostAlloc hipHostMalloc
#define cudaHostAllocDefault hipHostMallocDefault
#define cudaHostAllocMapped hipHostMallocMapped
#define cudaHostGetDevicePointer(pointer, ...)                                                     \
    hipHostGetDevicePointer((void **)(pointer), __VA_ARGS__)
#define cudaMallocHost(pointer, bytes) hipHostMalloc(pointer, bytes, hipHostMallocDefault)
#define cudaFuncSetAttribute(kernel, ...) hipFuncSetAttribute((const void *)(kernel), __VA_ARGS__)

// ---- What HIP lacks ----

#define cudaErrorMisalignedAddress ((hipError_t)716) // never returned
#define cudaErrorUnsupportedPtxVersion ((hipError_t)222)
#define cudaGraphUpload(graph, stream) hipSuccess // the first launch does it

#ifdef __HIP__

// HIP's has no default arguments.
#define cudaLaunchCooperativeKernel hip_launch_cooperative
template <typename Kernel>
hipError_t hip_launch_cooperative(Kernel kernel, dim3 grid, dim3 block, void **arguments,
                                  size_t shared_bytes = 0, hipStream_t stream = 0)
{
    return hipLaunchCooperativeKernel((const void *)kernel, grid, block, arguments, shared_bytes,
                                      stream);
}

// Hints to the cache, which change no result.
template <typename T>
__device__ T __ldcs(const T *address)
{
    return *address;
}

template <typename T>
__device__ void __stcs(T *address, T value)
{
    *address = value;
}

template <typename T>
__device__ void __stwb(T *address, T value)
{
    *address = value;
}

// A wavefront's lanes run in lock step, so a shuffle needs no mask and a warp's barrier need only
// keep the compiler from moving loads and stores across it.
#define __shfl_sync(mask, ...) __shfl(__VA_ARGS__)
#define __shfl_up_sync(mask, ...) __shfl_up(__VA_ARGS__)
#define __shfl_down_sync(mask, ...) __shfl_down(__VA_ARGS__)
#define __shfl_xor_sync(mask, ...) __shfl_xor(__VA_ARGS__)
#define __ballot_sync(mask, vote) (__ballot(vote) & (mask))
#define __any_sync(mask, vote) (__ballot_sync(mask, vote) != 0)
#define __all_sync(mask, vote) (__ballot_sync(mask, !(vote)) == 0)
#define __syncwarp(...)                                                                            \
    (__builtin_amdgcn_fence(__ATOMIC_ACQ_REL, "wavefront"), __builtin_amdgcn_wave_barrier())

#endif
