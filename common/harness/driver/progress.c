#include "job.h"
#include <pthread.h>
#include <unistd.h>

enum { TICK_US = 250000 };
static const double PATIENCE_MS = 2000;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static const char *step;
static double step_started_ms;
static bool shown;

// A terminal gets a running count on one line, and a log gets one line for the step.
static void *watch(void *unused)
{
    for (;; usleep(TICK_US)) {
        pthread_mutex_lock(&lock);
        double elapsed_ms = host_clock_ms() - step_started_ms;
        if (step && elapsed_ms > PATIENCE_MS) {
            if (isatty(STDERR_FILENO))
                fprintf(stderr, "\r%s... %.0f s", step, elapsed_ms / 1000);
            else if (!shown)
                fprintf(stderr, "%s: still running\n", step);
            shown = true;
        }
        pthread_mutex_unlock(&lock);
    }
    return unused;
}

void progress_begin(const char *label)
{
    static pthread_t watcher; // runs until the program ends
    if (!watcher)
        pthread_create(&watcher, NULL, watch, NULL);
    pthread_mutex_lock(&lock);
    step = label;
    step_started_ms = host_clock_ms();
    pthread_mutex_unlock(&lock);
}

void progress_end(void)
{
    pthread_mutex_lock(&lock);
    if (shown && isatty(STDERR_FILENO))
        fputs("\r\033[K", stderr);
    step = NULL;
    shown = false;
    pthread_mutex_unlock(&lock);
}
