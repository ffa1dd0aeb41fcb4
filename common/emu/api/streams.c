// Streams and events. Every call does its work before it returns, so to wait only tells the checks.
#include "api.h"
#include <stdlib.h>
#include <time.h>

struct CUstream_st {
    unsigned queue;
};

struct CUevent_st {
    bool timed, recorded;
    uint64_t nanoseconds;
    Progress mark;
};

unsigned emu_queue_of(cudaStream_t stream)
{
    return (uintptr_t)stream > 2 ? stream->queue : (uintptr_t)stream == 2;
}

uint64_t emu_clock(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

cudaError_t cudaStreamCreate(cudaStream_t *stream)
{
    return cudaStreamCreateWithFlags(stream, cudaStreamDefault);
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags)
{
    HOLD_RUNTIME;
    *stream = emu_zeroed(1, sizeof **stream);
    (*stream)->queue = emu_queue_open(!(flags & cudaStreamNonBlocking));
    return cudaSuccess;
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int priority)
{
    (void)priority;
    return cudaStreamCreateWithFlags(stream, flags);
}

cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest)
{
    if (least)
        *least = 0;
    if (greatest)
        *greatest = 0;
    return cudaSuccess;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream)
{
    HOLD_RUNTIME;
    if ((uintptr_t)stream <= 2) // the default streams
        return emu_error(cudaErrorInvalidResourceHandle);
    emu_queue_close(stream->queue);
    stream->queue = 0; // kept, so that a use after this cannot crash
    return cudaSuccess;
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream)
{
    HOLD_RUNTIME;
    EMIT(host_waits, );
    emu_host_wait_for_queue(emu_queue_of(stream));
    return emu_sticky_error;
}

cudaError_t cudaStreamQuery(cudaStream_t stream)
{
    return cudaStreamSynchronize(stream);
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags)
{
    HOLD_RUNTIME;
    (void)flags;
    if (!event)
        return emu_error(cudaErrorInvalidResourceHandle);
    emu_queue_wait(emu_queue_of(stream), &event->mark);
    return emu_sticky_error;
}

cudaError_t cudaEventCreate(cudaEvent_t *event)
{
    return cudaEventCreateWithFlags(event, cudaEventDefault);
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags)
{
    *event = emu_zeroed(1, sizeof **event);
    (*event)->timed = !(flags & cudaEventDisableTiming);
    return cudaSuccess;
}

cudaError_t cudaEventDestroy(cudaEvent_t event)
{
    if (!event)
        return emu_error(cudaErrorInvalidResourceHandle);
    free(event);
    return cudaSuccess;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream)
{
    HOLD_RUNTIME;
    if (!event)
        return emu_error(cudaErrorInvalidResourceHandle);
    event->recorded = true;
    event->nanoseconds = emu_clock();
    event->mark = emu_queue_mark(emu_queue_of(stream));
    return emu_sticky_error;
}

cudaError_t cudaEventSynchronize(cudaEvent_t event)
{
    HOLD_RUNTIME;
    if (!event)
        return emu_error(cudaErrorInvalidResourceHandle);
    EMIT(host_waits, );
    emu_host_wait(&event->mark);
    return emu_sticky_error;
}

cudaError_t cudaEventQuery(cudaEvent_t event)
{
    return cudaEventSynchronize(event);
}

cudaError_t cudaEventElapsedTime(float *ms, cudaEvent_t start, cudaEvent_t stop)
{
    if (!start || !stop || !start->timed || !stop->timed || !start->recorded || !stop->recorded)
        return emu_error(cudaErrorInvalidResourceHandle);
    *ms = (float)(int64_t)(stop->nanoseconds - start->nanoseconds) * 1e-6f;
    return emu_sticky_error;
}
