// Into how many parts to cut the last wave: a rough model of what each choice would cost.

#include "../rungs.h"
#include "schedule.cuh"

static const size_t FLOATS_PER_SM = 6 * 128 * 128; // of the workspace

static float *partial_sums_workspace;

void matmul_split_k_prepare(const float *, const float *, float *, size_t, size_t, size_t)
{
    size_t floats = FLOATS_PER_SM * multiprocessor_count();
    partial_sums_workspace = (float *)workspace(floats * sizeof(float));
}

// In cycles on an H100: a second launch, the store of one float, and a job's first loads.
static const double LAUNCH = 5500, STORE = 0.15, BEGIN = 1000;
static const double LONE_BLOCK = 0.15; // of a job, as each wave ends: few blocks hide latency badly

// Tries each number of parts that the workspace allows, and keeps the one that should end first.
Schedule &Schedule::split_last_wave()
{
    unsigned sms = multiprocessor_count(), workers = sms / tile.sms_per_job;
    unsigned wave = workers * tile.blocks_per_sm;
    unsigned full_waves = down * across / wave, last_wave = down * across % wave;
    double floats = (double)tile.m * tile.n / tile.sms_per_job;
    auto job_cycles = [&](size_t terms) {
        return floats * ((double)terms / tile.speed + STORE) + BEGIN / tile.blocks_per_sm;
    };

    // Only a first wave is sure to be spread evenly over the SMs.
    auto last_cycles = [&](size_t jobs, size_t terms) {
        bool even = full_waves == 0 && jobs <= wave;
        double turns =
            even ? blocks_for(jobs, workers) : blocks_for(jobs, wave) * tile.blocks_per_sm;
        turns += tile.blocks_per_sm > 1 ? LONE_BLOCK * blocks_for(jobs, wave) : 0;
        return turns * job_cycles(terms);
    };

    size_t room = FLOATS_PER_SM * sms / (tile.m * tile.n), steps = blocks_for(k, tile.k);
    size_t most_parts = last_wave ? min(steps, min(room, 3 * (size_t)wave) / last_wave) : 1;
    double least = last_cycles(last_wave, k);
    for (size_t steps_each = steps; steps_each > 1;) {
        size_t tried = blocks_for(steps, steps_each - 1); // the fewest parts that are shorter
        if (tried > most_parts)
            break;
        steps_each = blocks_for(steps, tried);
        size_t terms = steps_each * tile.k, jobs = tried * last_wave;
        double cost = last_cycles(jobs, terms) + LAUNCH +
                      tile.partial_cycles * floats * (double)jobs / workers;
        if (cost < least) {
            least = cost;
            split = last_wave, parts = blocks_for(k, terms), depth = terms;
        }
    }
    partial_sums = partial_sums_workspace;
    cycles = full_waves * tile.blocks_per_sm * job_cycles(k) + least;
    return *this;
}
