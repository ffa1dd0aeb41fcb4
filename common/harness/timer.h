// A stopwatch for work on the device (CUDA events) or on the host (the monotonic clock).
#pragma once

#include <stdbool.h>

double host_clock_ms(void);

// On the device this first holds the queue, so that the time to enqueue a launch is not counted.
void timer_start(bool on_device);

// Leaves out what happens between the two, such as a check on the host in the middle of a solve.
// Pausing waits for the device.
void timer_pause(void);
void timer_resume(void);

// Waits for the device, and returns the milliseconds counted.
double timer_stop(void);
