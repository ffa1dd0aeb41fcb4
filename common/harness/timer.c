#include "harness.h"
#include <time.h>

static cudaEvent_t start_event, stop_event;
static bool timing_device;
static double started_ms, counted_ms;

double host_clock_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

void timer_start(bool on_device)
{
    if (on_device && !start_event) {
        CUDA_CHECK(cudaEventCreate(&start_event));
        CUDA_CHECK(cudaEventCreate(&stop_event));
    }
    timing_device = on_device;
    counted_ms = 0;
    timer_resume();
}

void timer_resume(void)
{
    if (timing_device) {
        backend_hold_queue();
        CUDA_CHECK(cudaEventRecord(start_event, 0));
    }
    started_ms = host_clock_ms();
}

// A launch returns at once, so the host's clock would time only the asking. An event is stamped by
// the device, when the work before it in the queue is done.
void timer_pause(void)
{
    if (timing_device) {
        float elapsed_ms = 0;
        CUDA_CHECK(cudaEventRecord(stop_event, 0));
        CUDA_CHECK(cudaEventSynchronize(stop_event));
        CUDA_CHECK(cudaEventElapsedTime(&elapsed_ms, start_event, stop_event));
        counted_ms += elapsed_ms;
    } else {
        counted_ms += host_clock_ms() - started_ms;
    }
}

double timer_stop(void)
{
    timer_pause();
    return counted_ms;
}
