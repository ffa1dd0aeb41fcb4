// __syncthreads and grid.sync().
#include "events.h"

void emu_return(bool outermost)
{
    if (!emu_thread)
        return;
    emu_thread->leaving = outermost ? BY_OUTERMOST_RETURN : BY_RETURN;
    emu_thread->site = DEVICE_SITE;
}

static void release_block(Block *block)
{
    EMIT(block_meets, block);
    block->last_votes = block->votes;
    block->at_barrier = block->at_grid_barrier = block->votes = 0;
    for (unsigned w = 0; w < emu_grid.warp_count; w++)
        emu_wake(block, w, block->warps[w].live);
}

static void release_grid(void)
{
    emu_grid.at_grid_barrier = 0;
    EMIT(grid_meets, );
    for (unsigned slot = 0; slot < emu_grid.slot_count; slot++)
        if (emu_grid.slots[slot])
            release_block(emu_grid.slots[slot]);
}

void emu_release_if_complete(Block *block)
{
    if (!block->live)
        return;
    if (block->at_barrier == block->live)
        release_block(block);
    else if (block->at_grid_barrier == block->live &&
             ++emu_grid.at_grid_barrier == emu_grid.block_count)
        release_grid();
}

void emu_sync_block(bool vote)
{
    Block *block = DEVICE_THREAD->block;
    block->at_barrier++;
    block->votes += vote;
    emu_arrive(AT_BARRIER, DEVICE_SITE);
    emu_release_if_complete(block);
    emu_wait();
}

unsigned emu_block_votes(void)
{
    return emu_thread->block->last_votes;
}

bool emu_is_cooperative(void)
{
    return emu_grid.cooperative;
}

void emu_sync_grid(void)
{
    Thread *thread = DEVICE_THREAD;
    if (!emu_grid.cooperative)
        emu_fault(NOT_COOPERATIVE, thread, DEVICE_SITE);
    thread->block->at_grid_barrier++;
    emu_arrive(AT_GRID_BARRIER, DEVICE_SITE);
    emu_release_if_complete(thread->block);
    emu_wait();
}
