// Calls that tune a GPU or a profiler, and change no result. Here they check their arguments.
#include "api.h"

static cudaError_t unless(bool valid)
{
    return emu_error(valid ? cudaSuccess : cudaErrorInvalidValue);
}

cudaError_t cudaProfilerStart(void)
{
    return cudaSuccess;
}

cudaError_t cudaProfilerStop(void)
{
    return cudaSuccess;
}

// ---- Settings, which are only remembered ----

static unsigned device_flags;
static enum cudaFuncCache cache_preference;
static size_t limits[cudaLimitPersistingL2CacheSize + 1] = {1024, 1 << 20, 8 << 20};

cudaError_t cudaSetDeviceFlags(unsigned flags)
{
    device_flags = flags;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceFlags(unsigned *flags)
{
    *flags = device_flags | cudaDeviceMapHost;
    return cudaSuccess;
}

cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache preference)
{
    cache_preference = preference;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetCacheConfig(enum cudaFuncCache *preference)
{
    *preference = cache_preference;
    return cudaSuccess;
}

cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value)
{
    if (limit <= cudaLimitPersistingL2CacheSize)
        limits[limit] = value;
    return unless(limit <= cudaLimitPersistingL2CacheSize);
}

cudaError_t cudaDeviceGetLimit(size_t *value, enum cudaLimit limit)
{
    if (limit <= cudaLimitPersistingL2CacheSize)
        *value = limits[limit];
    return unless(limit <= cudaLimitPersistingL2CacheSize);
}

// ---- Managed memory ----

static cudaError_t advise(const void *pointer, size_t bytes, int device)
{
    const Buffer *buffer = emu_buffer_at(pointer);
    if (device != 0 && device != cudaCpuDeviceId)
        return emu_error(cudaErrorInvalidDevice);
    if (!buffer || buffer->freed || (buffer->space != MANAGED && buffer->space != MANAGED_VARIABLE))
        return unless(false);
    size_t offset = (size_t)((const char *)pointer - buffer->base);
    return unless(offset < buffer->bytes && bytes <= buffer->bytes - offset);
}

cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t bytes, int device, cudaStream_t stream)
{
    (void)stream;
    return advise(pointer, bytes, device);
}

cudaError_t cudaMemAdvise(const void *pointer, size_t bytes, enum cudaMemoryAdvise advice,
                          int device)
{
    if (advice < cudaMemAdviseSetReadMostly || advice > cudaMemAdviseUnsetAccessedBy)
        return unless(false);
    bool names_device =
        advice == cudaMemAdviseSetPreferredLocation || advice >= cudaMemAdviseSetAccessedBy;
    return advise(pointer, bytes, names_device ? device : 0);
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void *pointer, size_t bytes,
                                     unsigned flags)
{
    (void)stream, (void)flags;
    return advise(pointer, bytes, 0);
}

// ---- Caches and pools ----

cudaError_t cudaStreamSetAttribute(cudaStream_t stream, enum cudaStreamAttrID attribute,
                                   const union cudaStreamAttrValue *value)
{
    (void)stream, (void)attribute;
    return unless(value);
}

cudaError_t cudaCtxResetPersistingL2Cache(void)
{
    return cudaSuccess;
}

cudaError_t cudaDeviceSetSharedMemConfig(enum cudaSharedMemConfig config)
{
    return unless(config <= cudaSharedMemBankSizeEightByte);
}

cudaError_t cudaDeviceGetSharedMemConfig(enum cudaSharedMemConfig *config)
{
    *config = cudaSharedMemBankSizeFourByte; // as on every card since Kepler
    return cudaSuccess;
}

struct CUmemPoolHandle_st {
    uint64_t release_threshold;
};

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *pool, int device)
{
    static struct CUmemPoolHandle_st only;
    *pool = &only;
    return emu_error(device == 0 ? cudaSuccess : cudaErrorInvalidDevice);
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, enum cudaMemPoolAttr attribute, void *value)
{
    if (pool && value && attribute == cudaMemPoolAttrReleaseThreshold)
        pool->release_threshold = *(uint64_t *)value;
    return unless(pool && value);
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, enum cudaMemPoolAttr attribute, void *value)
{
    if (!pool || !value || attribute != cudaMemPoolAttrReleaseThreshold)
        return unless(false);
    *(uint64_t *)value = pool->release_threshold;
    return cudaSuccess;
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t bytes)
{
    (void)bytes;
    return unless(pool);
}
