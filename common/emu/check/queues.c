// Happens-before between launches, copies and the host. The emulator does each piece of work at
// once, but keeps track of which earlier ones a GPU might still be doing.
#include "checks.h"
#include <string.h>

enum { MOST_WORKS = 1024 };

typedef struct {
    bool open, blocking; // a blocking queue and the default one wait for each other
    Progress known;
} Queue;

// A run of launches and copies in one queue. It lasts until the next starts.
typedef struct {
    Time start;
    unsigned queue;
} Work;

bool emu_overlapping;

static Queue queues[QUEUE_COUNT] = {{.open = true, .blocking = true},
                                    {.open = true, .blocking = true}};
static unsigned queues_used = 2;
static Progress host;
static Queue *current; // NULL while the host runs

static Work works[MOST_WORKS];
static unsigned work_count;
static Time works_end;

static void learn(Progress *known, const Progress *more)
{
    for (unsigned i = 0; i < queues_used; i++)
        known->done[i] = MAX(known->done[i], more->done[i]);
}

static const Progress *viewpoint(void)
{
    return current ? &current->known : &host;
}

static void update_overlapping(void)
{
    emu_overlapping = false;
    for (unsigned i = 0; i < queues_used && emu_checks(CHECK_STREAMS); i++)
        emu_overlapping |= viewpoint()->done[i] < queues[i].known.done[i];
}

unsigned emu_queue_open(bool blocking)
{
    for (unsigned i = 0; i < QUEUE_COUNT; i++) {
        if (queues[i].open || host.done[i] < queues[i].known.done[i])
            continue;
        queues[i] = (Queue){.open = true, .blocking = blocking};
        queues_used = MAX(queues_used, i + 1);
        return i;
    }
    return 0;
}

void emu_queue_close(unsigned queue)
{
    queues[queue].open = queue == 0;
}

Progress emu_queue_mark(unsigned queue)
{
    Progress *known = &queues[queue].known;
    learn(known, &host);
    for (unsigned other = 0; other < queues_used; other++)
        if (queues[queue].blocking && queues[other].blocking && (queue == 0 || other == 0))
            learn(known, &queues[other].known);
    return *known;
}

void emu_queue_wait(unsigned queue, const Progress *mark)
{
    emu_queue_mark(queue);
    learn(&queues[queue].known, mark);
}

void emu_queue_begin(unsigned queue)
{
    emu_queue_mark(queue);
    current = &queues[queue];
    update_overlapping();
    if (work_count == MOST_WORKS) { // the older half then counts as over
        work_count /= 2;
        memmove(works, works + work_count, work_count * sizeof *works);
    }
    works_end = emu_tick();
    if (work_count == 0 || works[work_count - 1].queue != queue)
        works[work_count++] = (Work){works_end, queue};
}

void emu_queue_end(void)
{
    works_end = current->known.done[current - queues] = emu_tick();
    current = NULL;
    update_overlapping();
}

void emu_host_wait(const Progress *mark)
{
    learn(&host, mark);
    update_overlapping();
    if (!emu_overlapping)
        work_count = 0;
}

void emu_host_wait_for_queue(unsigned queue)
{
    Progress mark = emu_queue_mark(queue);
    emu_host_wait(&mark);
}

void emu_host_wait_for_all(void)
{
    for (unsigned queue = 0; queue < queues_used; queue++)
        emu_host_wait(&queues[queue].known);
}

bool emu_may_overlap(Time time)
{
    if (work_count == 0 || time < works[0].start || time >= works_end)
        return false;
    const Work *work = &works[work_count - 1];
    while (work->start > time)
        work--;
    return time >= viewpoint()->done[work->queue];
}
