// Calls that come down to others.
#include "api.h"

// ---- One device has no peers ----

cudaError_t cudaChooseDevice(int *device, const struct cudaDeviceProp *wanted)
{
    (void)wanted;
    return cudaGetDevice(device);
}

cudaError_t cudaDeviceCanAccessPeer(int *can, int device, int peer)
{
    *can = 0;
    return emu_error(device || peer ? cudaErrorInvalidDevice : cudaSuccess);
}

cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags)
{
    (void)peer, (void)flags;
    return emu_error(cudaErrorInvalidDevice);
}

cudaError_t cudaDeviceDisablePeerAccess(int peer)
{
    return cudaDeviceEnablePeerAccess(peer, 0);
}

cudaError_t cudaMemcpyPeer(void *to, int to_device, const void *from, int from_device, size_t bytes)
{
    return cudaMemcpyPeerAsync(to, to_device, from, from_device, bytes, NULL);
}

cudaError_t cudaMemcpyPeerAsync(void *to, int to_device, const void *from, int from_device,
                                size_t bytes, cudaStream_t stream)
{
    if (to_device || from_device)
        return emu_error(cudaErrorInvalidDevice);
    return cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice, stream);
}

// ---- The host's functions in a stream. The host counts as having waited for the stream. ----

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data)
{
    cudaError_t error = cudaStreamSynchronize(stream);
    if (!error)
        function(data);
    return error;
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void *data,
                                  unsigned flags)
{
    if (flags)
        return emu_error(cudaErrorInvalidValue);
    callback(stream, cudaStreamSynchronize(stream), data);
    return cudaSuccess;
}

// ---- Three dimensions ----

cudaError_t cudaMalloc3D(struct cudaPitchedPtr *pitched, struct cudaExtent extent)
{
    size_t rows;
    if (__builtin_mul_overflow(extent.height, extent.depth, &rows))
        return emu_error(cudaErrorMemoryAllocation);
    *pitched = make_cudaPitchedPtr(NULL, 0, extent.width, extent.height);
    return cudaMallocPitch(&pitched->ptr, &pitched->pitch, extent.width, rows);
}

static char *slice(struct cudaPitchedPtr array, struct cudaPos corner, size_t z)
{
    return (char *)array.ptr + ((corner.z + z) * array.ysize + corner.y) * array.pitch + corner.x;
}

cudaError_t cudaMemset3D(struct cudaPitchedPtr to, int value, struct cudaExtent extent)
{
    cudaError_t error = cudaSuccess;
    for (size_t z = 0; z < extent.depth && !error; z++)
        error = cudaMemset2D(slice(to, make_cudaPos(0, 0, 0), z), to.pitch, value, extent.width,
                             extent.height);
    return error;
}

cudaError_t cudaMemcpy3DAsync(const struct cudaMemcpy3DParms *copy, cudaStream_t stream)
{
    cudaError_t error = cudaSuccess;
    for (size_t z = 0; z < copy->extent.depth && !error; z++)
        error = cudaMemcpy2DAsync(slice(copy->dstPtr, copy->dstPos, z), copy->dstPtr.pitch,
                                  slice(copy->srcPtr, copy->srcPos, z), copy->srcPtr.pitch,
                                  copy->extent.width, copy->extent.height, copy->kind, stream);
    return error;
}

cudaError_t cudaMemcpy3D(const struct cudaMemcpy3DParms *copy)
{
    cudaError_t error = cudaMemcpy3DAsync(copy, NULL);
    return error ? error : cudaStreamSynchronize(NULL);
}
