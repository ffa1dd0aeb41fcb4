#include "emulated.h"

void cover(Coverage *coverage, const Buffer *buffer, const char *address, size_t bytes)
{
    coverage->in_block += (double)bytes;
    coverage->reached_the_end |= address + bytes == buffer->start + buffer->size;
}

void end_block_for(Coverage *coverage, bool is_last)
{
    coverage->in_launch += coverage->in_block;
    coverage->busiest_block = fmax(coverage->busiest_block, coverage->in_block);
    if (is_last)
        coverage->last_block = coverage->in_block;
    coverage->in_block = 0;
}

void end_launch_for(Coverage *coverage, const Launch *launch, double blocks_left)
{
    double bytes = coverage->in_launch + blocks_left * coverage->busiest_block;
    if (bytes >= coverage->most) {
        coverage->busiest_launch = launch->config;
        coverage->ends_idle = coverage->last_block == 0;
    }
    coverage->most += bytes;
    coverage->in_launch = coverage->busiest_block = 0;
}

static double most_entries(const Coverage *coverage)
{
    return coverage->most / (double)element_size(coverage->operand->element);
}

bool falls_short(const Coverage *coverage)
{
    return coverage->operand && !coverage->unsure && !coverage->reached_the_end &&
           most_entries(coverage) < (double)entry_count(coverage->operand);
}

void find_shortfall(const Coverage *coverage, const char *verb)
{
    const Operand *operand = coverage->operand;
    dim3 grid = coverage->busiest_launch.grid;
    if (!falls_short(coverage))
        return;
    if (grid.x == 0)
        emu_find(ALWAYS, coverage->busiest_launch.site, "Has a count overflowed its type?",
                 "the work falls short: no kernel is launched at this size");
    else
        emu_find(ALWAYS, coverage->busiest_launch.site,
                 coverage->ends_idle ? "Its last block does nothing, though work is left: check "
                                       "the guard, and whether an index has outgrown its type."
                                     : "Launch enough blocks, counted in size_t, or let each "
                                       "thread stride on to the end.",
                 "a grid of %.0f blocks falls short: at most %.0f of the %zu elements of %s are %s",
                 (double)grid.x * grid.y * grid.z, most_entries(coverage), entry_count(operand),
                 operand->name, verb);
}
