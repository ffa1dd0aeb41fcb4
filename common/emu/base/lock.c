#include "base.h"
#include <pthread.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local int depth;

int emu_lock(void)
{
    if (depth == 0)
        pthread_mutex_lock(&mutex);
    return depth++;
}

// It restores the depth, since an abandoned kernel never leaves the blocks that it was in.
void emu_unlock(const int *held)
{
    depth = *held;
    if (depth == 0)
        pthread_mutex_unlock(&mutex);
}
