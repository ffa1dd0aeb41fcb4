// Tiles of cooperative groups that are wider than a warp.
#include "events.h"

static void complete(Thread *tile, unsigned count)
{
    for (unsigned i = 0; i < count; i++)
        tile[i].result = tile[tile[i].source < count ? tile[i].source : i].value;
    EMIT(tile_meets, tile, count);
    for (unsigned i = 0; i < count; i += emu_warp_size)
        emu_wake(tile->block, tile[i].warp, warp_of(&tile[i])->live);
    for (unsigned i = 0; i < count; i++)
        tile[i].state = RUNNABLE;
}

uint64_t emu_tile_call(unsigned size, uint64_t value, unsigned source)
{
    Thread *thread = DEVICE_THREAD, *tile = thread - thread->rank % size;
    thread->mask = size;
    thread->value = value;
    thread->source = source;
    emu_arrive(IN_TILE_CALL, DEVICE_SITE);

    // From the end, since the last thread is usually the last to come.
    unsigned left = emu_grid.block_size - tile->rank, count = MIN(left, size), i = count;
    while (i > 0 && tile[i - 1].state == IN_TILE_CALL && tile[i - 1].mask == size)
        i--;
    if (i == 0)
        complete(tile, count);
    return emu_wait();
}
