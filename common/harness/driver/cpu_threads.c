// The idle threads of OpenMP and of OpenBLAS spin for a while. One that shares its core with a
// working thread holds that up for a whole time slice, and a run of 5 µs then takes 8 ms.
#include "job.h"
#include <sched.h>
#include <time.h>
#ifdef _OPENMP
#include <omp.h>
#endif

void wait_for_quiet(void)
{
    for (int nap = 0; nap < 50; nap++) {
        clock_t before = clock(); // of all the program's threads
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
        if (clock() - before < CLOCKS_PER_SEC / 1000)
            return;
    }
}

// A thread is bound only long enough to move it. It then stays, unless the core is wanted.
void spread_threads(void)
{
#ifdef _OPENMP
#pragma omp parallel
    {
        cpu_set_t allowed, one;
        CPU_ZERO(&one);
        if (sched_getaffinity(0, sizeof allowed, &allowed) == 0 &&
            CPU_COUNT(&allowed) == omp_get_num_threads()) {
            for (size_t core = 0, rank = 0; core < CPU_SETSIZE; core++)
                if (CPU_ISSET(core, &allowed) && rank++ == (size_t)omp_get_thread_num())
                    CPU_SET(core, &one);
            sched_setaffinity(0, sizeof one, &one);
            sched_setaffinity(0, sizeof allowed, &allowed);
        }
    }
#endif
}
