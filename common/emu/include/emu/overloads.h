// The runtime API's C++ conveniences: the same calls for typed pointers, symbols and kernels.
#pragma once

#include "launch.h"

template <class T>
EMU_INLINE cudaError_t cudaMalloc(T **pointer, size_t bytes)
{
    return cudaMalloc((void **)pointer, bytes);
}

template <class T>
EMU_INLINE cudaError_t cudaMallocAsync(T **pointer, size_t bytes, cudaStream_t stream)
{
    return cudaMallocAsync((void **)pointer, bytes, stream);
}

template <class T>
EMU_INLINE cudaError_t cudaMallocPitch(T **pointer, size_t *pitch, size_t width, size_t height)
{
    return cudaMallocPitch((void **)pointer, pitch, width, height);
}

template <class T>
EMU_INLINE cudaError_t cudaMallocManaged(T **pointer, size_t bytes, unsigned flags = 1)
{
    return cudaMallocManaged((void **)pointer, bytes, flags);
}

template <class T>
EMU_INLINE cudaError_t cudaMallocHost(T **pointer, size_t bytes, unsigned flags = 0)
{
    return cudaHostAlloc((void **)pointer, bytes, flags);
}

template <class T>
EMU_INLINE cudaError_t cudaHostAlloc(T **pointer, size_t bytes, unsigned flags)
{
    return cudaHostAlloc((void **)pointer, bytes, flags);
}

template <class T>
EMU_INLINE cudaError_t cudaHostGetDevicePointer(T **device, void *host, unsigned flags)
{
    return cudaHostGetDevicePointer((void **)device, host, flags);
}

EMU_INLINE cudaError_t cudaEventCreate(cudaEvent_t *event, unsigned flags)
{
    return cudaEventCreateWithFlags(event, flags);
}

// ---- Managed memory, as CUDA 13 names its places ----

inline cudaError_t cudaMemAdvise(const void *pointer, size_t bytes, cudaMemoryAdvise advice,
                                 cudaMemLocation place)
{
    return cudaMemAdvise(pointer, bytes, advice,
                         place.type == cudaMemLocationTypeDevice ? place.id : cudaCpuDeviceId);
}

inline cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t bytes, cudaMemLocation place,
                                        unsigned, cudaStream_t stream = 0)
{
    return cudaMemPrefetchAsync(
        pointer, bytes, place.type == cudaMemLocationTypeDevice ? place.id : cudaCpuDeviceId,
        stream);
}

// ---- Symbols ----

template <class T>
EMU_INLINE cudaError_t cudaMemcpyToSymbol(const T &symbol, const void *from, size_t bytes,
                                          size_t offset = 0,
                                          cudaMemcpyKind kind = cudaMemcpyHostToDevice)
{
    return cudaMemcpyToSymbol((const void *)&symbol, from, bytes, offset, kind);
}

template <class T>
EMU_INLINE cudaError_t cudaMemcpyFromSymbol(void *to, const T &symbol, size_t bytes,
                                            size_t offset = 0,
                                            cudaMemcpyKind kind = cudaMemcpyDeviceToHost)
{
    return cudaMemcpyFromSymbol(to, (const void *)&symbol, bytes, offset, kind);
}

template <class T>
EMU_INLINE cudaError_t cudaMemcpyToSymbolAsync(const T &symbol, const void *from, size_t bytes,
                                               size_t offset = 0,
                                               cudaMemcpyKind kind = cudaMemcpyHostToDevice,
                                               cudaStream_t stream = 0)
{
    return cudaMemcpyToSymbolAsync((const void *)&symbol, from, bytes, offset, kind, stream);
}

template <class T>
EMU_INLINE cudaError_t cudaMemcpyFromSymbolAsync(void *to, const T &symbol, size_t bytes,
                                                 size_t offset = 0,
                                                 cudaMemcpyKind kind = cudaMemcpyDeviceToHost,
                                                 cudaStream_t stream = 0)
{
    return cudaMemcpyFromSymbolAsync(to, (const void *)&symbol, bytes, offset, kind, stream);
}

template <class T>
EMU_INLINE cudaError_t cudaGetSymbolAddress(void **pointer, const T &symbol)
{
    return cudaGetSymbolAddress(pointer, (const void *)&symbol);
}

template <class T>
EMU_INLINE cudaError_t cudaGetSymbolSize(size_t *bytes, const T &symbol)
{
    return cudaGetSymbolSize(bytes, (const void *)&symbol);
}

// ---- Kernels ----

template <class T>
EMU_INLINE cudaError_t cudaLaunchKernel(T *kernel, dim3 grid, dim3 block, void **arguments,
                                        size_t shared_bytes = 0, cudaStream_t stream = 0)
{
    const void *address = emu::Address(kernel);
    return cudaLaunchKernel(address, grid, block, arguments, shared_bytes, stream);
}

template <class T>
EMU_INLINE cudaError_t cudaLaunchCooperativeKernel(T *kernel, dim3 grid, dim3 block,
                                                   void **arguments, size_t shared_bytes = 0,
                                                   cudaStream_t stream = 0)
{
    const void *address = emu::Address(kernel);
    return cudaLaunchCooperativeKernel(address, grid, block, arguments, shared_bytes, stream);
}

struct cudaLaunchConfig_t {
    dim3 gridDim, blockDim;
    size_t dynamicSmemBytes;
    cudaStream_t stream;
    struct cudaLaunchAttribute_st *attrs; // none can be made here
    unsigned numAttrs;
};

template <class... Parameters>
EMU_INLINE cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *config,
                                          void (*kernel)(Parameters...),
                                          std::common_type_t<Parameters>... arguments)
{
    void *addresses[] = {&arguments..., nullptr};
    return cudaLaunchKernel(kernel, config->gridDim, config->blockDim, addresses,
                            config->dynamicSmemBytes, config->stream);
}

template <class T>
EMU_INLINE cudaError_t cudaFuncSetAttribute(T *kernel, cudaFuncAttribute attribute, int value)
{
    return cudaFuncSetAttribute((const void *)kernel, attribute, value);
}

template <class T>
EMU_INLINE cudaError_t cudaFuncSetCacheConfig(T *kernel, cudaFuncCache preference)
{
    return cudaFuncSetCacheConfig((const void *)kernel, preference);
}

template <class T>
EMU_INLINE cudaError_t cudaFuncSetSharedMemConfig(T *, cudaSharedMemConfig config)
{
    return cudaDeviceSetSharedMemConfig(config);
}

template <class T>
EMU_INLINE cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes, T *kernel)
{
    return cudaFuncGetAttributes(attributes, (const void *)kernel);
}

template <class T>
EMU_INLINE cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, T kernel,
                                                                     int threads,
                                                                     size_t shared_bytes)
{
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void *)kernel, threads,
                                                         shared_bytes);
}

template <class T>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int *blocks, int *threads, T kernel,
                                               size_t shared_bytes = 0, int most_threads = 0)
{
    int multiprocessors = 0;
    cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0);
    cudaFuncAttributes attributes;
    cudaFuncGetAttributes(&attributes, (const void *)kernel);
    bool limited = most_threads > 0 && most_threads < attributes.maxThreadsPerBlock;
    *threads = limited ? most_threads : attributes.maxThreadsPerBlock;
    cudaError_t error =
        cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, *threads, shared_bytes);
    *blocks *= multiprocessors;
    return error;
}
