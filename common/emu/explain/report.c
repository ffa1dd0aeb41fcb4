// Prints each kernel's explanation.
#include "parts.h"
#include <stdlib.h>
#include <string.h>

static const EmuCard *card;

static const char *shape_text(dim3 size)
{
    return size.z > 1   ? emu_text("%u × %u × %u", size.x, size.y, size.z)
           : size.y > 1 ? emu_text("%u × %u", size.x, size.y)
                        : emu_text("%u", size.x);
}

static const char *plural(double count)
{
    return count == 1 ? "" : "s";
}

// ---- Threads ----

static void print_heading(FILE *out, const Profile *profile)
{
    dim3 grid = profile->config.grid, block = profile->config.block;
    fprintf(out, "\nKernel %.32s: %s block%s of %s thread%s", profile->name, shape_text(grid),
            plural(volume(grid)), shape_text(block), plural(volume(block)));
    if (profile->launches > 1)
        fprintf(out, "; the average of %.0f launches", profile->launches);
    fputc('\n', out);
}

static void print_threads(FILE *out, const Profile *profile)
{
    double threads = volume(profile->config.grid) * profile->block_size;
    fprintf(out, "  Threads: %.0f launched, %.0f idle (they touch no global memory).\n", threads,
            threads - profile->busy_threads / profile->counted);
    fprintf(out, "  Longest chain: %.0f loads and stores on one thread, out of %.0f in all.\n",
            profile->longest_chain, profile->accesses / profile->counted);

    Resources used = emu_ask_nvcc(card, profile);
    if (used.registers)
        fprintf(out,
                "  Registers: %u a thread, says nvcc; %u bytes of spills, and %u of local memory "
                "in all.\n",
                used.registers, used.spilled_bytes, used.local_bytes);
    Occupancy occupancy = emu_card_occupancy(card, profile, used.registers);
    unsigned warps = occupancy.blocks * ((profile->block_size + 31) / 32);
    fprintf(out,
            "  Occupancy: %s%.0f%% on the %.10s. An SM holds %u block%s, then runs out of %s.\n",
            used.registers ? "" : "at most ", 100.0 * 32 * warps / card->threads_per_sm, card->name,
            occupancy.blocks, plural(occupancy.blocks), occupancy.reason);
    if (volume(profile->config.grid) == 1)
        fputs("  One block runs on one SM, and leaves the rest of the card idle.\n", out);
}

// ---- The sums, and what to make of them ----

typedef enum { WASTE, CONFLICTS, IDLE_LANES, ATOMIC_LANES } Measure;

// NULL if the measure is 0 for all.
static const Instruction *worst_by(const Profile *profile, Measure measure)
{
    const Instruction *worst = NULL;
    double most = 0;
    for (const Instruction *each = profile->instructions; each; each = each->next) {
        const double measures[] = {[WASTE] = each->traffic.sectors - each->traffic.packed_sectors,
                                   [CONFLICTS] = each->traffic.conflicts,
                                   [IDLE_LANES] = each->idle_lanes,
                                   [ATOMIC_LANES] =
                                       each->operation == ATOMIC ? each->traffic.lanes : 0};
        if (measures[measure] > most)
            most = measures[measure], worst = each;
    }
    return worst;
}

static void print_divergence(FILE *out, const Profile *profile, double lanes)
{
    double idle = 0;
    for (const Instruction *each = profile->instructions; each; each = each->next)
        idle += each->idle_lanes;
    if (idle >= 0.01 * (idle + lanes) && idle > 0)
        fprintf(out,
                "  Divergence: %.0f%% of the lanes sit out their warp's requests, most at %.30s.\n",
                100 * idle / (idle + lanes), emu_site_text(worst_by(profile, IDLE_LANES)->site));
}

static void print_atomics(FILE *out, const Profile *profile)
{
    const Instruction *worst = worst_by(profile, ATOMIC_LANES);
    if (!worst)
        return;
    fprintf(out, "  Atomics: %.0f at %.30s; in a request, %.1f lanes queue for one address.\n",
            worst->traffic.lanes / profile->counted, emu_site_text(worst->site),
            worst->turns / worst->traffic.requests);
    double lines = is_global(worst) ? emu_atomic_lines(card, profile, worst->array) : 0;
    if (lines > 0)
        fprintf(
            out,
            "  They land on about %.0f line%s of 128 bytes, and those on one line take turns.\n",
            lines, lines < 1.5 ? "" : "s");
}

static void print_sums(FILE *out, const Profile *profile, double flops)
{
    EmuTraffic sums[2] = {{0}}, *global = &sums[false], *shared = &sums[true];
    for (const Instruction *each = profile->instructions; each; each = each->next)
        if (is_access(each))
            emu_add_traffic(&sums[each->array->shared], &each->traffic, 1 / profile->counted);
    fprintf(out, "  Global memory: %.0f requests, %.0f sectors.\n", global->requests,
            global->sectors);
    if (shared->requests > 0)
        fprintf(out, "  Shared memory: %.0f requests, %.0f bank conflicts.\n", shared->requests,
                shared->conflicts);
    if (profile->tensor_flops > 0)
        fprintf(out, "  Tensor cores: %.0f operations.\n",
                profile->tensor_flops / profile->counted);
    if (flops > 0 && global->bytes > 0)
        fprintf(out,
                "  Arithmetic intensity: %.3g operations for each byte that threads ask of global "
                "memory.\n",
                flops / global->bytes);
    print_divergence(out, profile, (global->lanes + shared->lanes) * profile->counted);
    print_atomics(out, profile);

    if (global->sectors > 2 * global->packed_sectors) {
        const Instruction *worst = worst_by(profile, WASTE);
        fprintf(
            out,
            "  A warp's lanes touch scattered parts of %.20s, so it moves %.1f times the sectors "
            "needed.\n  Let neighbouring threads touch neighbouring elements.\n",
            worst->array->name, worst->traffic.sectors / worst->traffic.packed_sectors);
    }
    if (global->lanes < 8 * global->requests)
        fprintf(out, "  A request could serve 32 lanes, and here serves %.1f.\n",
                global->lanes / global->requests);
    if (8 * shared->conflicts > shared->wavefronts)
        emu_print_conflict(out, worst_by(profile, CONFLICTS));
}

// ---- The whole report ----

static bool has_earlier_shape(const Profile *profile)
{
    const Profile *first = emu_profiles;
    while (first->kernel_site != profile->kernel_site)
        first = first->next;
    return first != profile;
}

static void print_kernels(FILE *out, double flops)
{
    fputs(
        "In a picture, 2:5 is thread 5 of block 2, + means that other threads touch the element "
        "too,\n"
        "and [ ] marks what the first request touches. A request is one warp's load or store, and\n"
        "global memory serves it in sectors of 32 bytes.\n",
        out);
    for (const Profile *profile = emu_profiles; profile; profile = profile->next) {
        if (has_earlier_shape(profile))
            continue;
        print_heading(out, profile);
        print_threads(out, profile);
        emu_print_pictures(out, profile, emu_profiles->next ? 1 : 3);
        if (profile->accesses > 0) {
            emu_print_lines(out, profile);
            print_sums(out, profile, flops * emu_share_of_work(profile));
        }
    }
}

void emu_explain_begin(const EmuCard *for_card)
{
    card = for_card;
    emu_device.shared_per_sm = (size_t)(card->shared_kb * 1024); // a launch may ask for a share
    emu_estimate_begin(card);
    emu_listen(&emu_painter);
}

EmuEstimate emu_explain_end(FILE *out, double flops)
{
    emu_unlisten(&emu_painter);
    EmuEstimate estimate = emu_estimate_end((EmuWork){.flops = flops});
    if (!emu_profiles)
        fputs("No kernel ran.\n", out);
    else if (*estimate.failure)
        fprintf(out, "There is nothing to explain: %s.\n", estimate.failure);
    else
        print_kernels(out, flops);
    emu_forget_pictures();
    return estimate;
}

// ---- EMU_EXPLAIN ----

static void print_times(FILE *out, const EmuEstimate *estimate)
{
    fprintf(out, "\nEstimated times on the %s (%s).\nThey leave out arithmetic.\n", card->title,
            card->basis);
    fprintf(out, "  %-24s %20s %9s %14s  %s\n", "kernel", "blocks", "launches", "ms, estimated",
            "limit");
    for (const Profile *profile = emu_profiles; profile; profile = profile->next) {
        KernelTime time = emu_time_in_call(profile);
        fprintf(out, "  %-24.24s %20.0f %9.0f %14.3g  %s\n", profile->name,
                volume(profile->config.grid), profile->launches, time.ms + card->kernel_us / 1e3,
                emu_limit_name(time.limit));
    }
    fprintf(out, "In all, an estimated %.3g ms, and %.3g ms of copies. The limit is %s.\n  %s\n",
            estimate->kernel_ms, estimate->copy_ms, estimate->limit, estimate->advice);
    if (*estimate->place)
        fprintf(out, "The line that costs most:\n  %.30s  %.66s\n", estimate->place,
                estimate->line);
}

static void explain_program(void)
{
    fflush(stdout);
    fputc('\n', stderr);
    EmuEstimate estimate = emu_explain_end(stderr, 0);
    if (emu_profiles && !*estimate.failure)
        print_times(stderr, &estimate);
}

void emu_explain_if_asked(void)
{
    const char *wanted = getenv("EMU_EXPLAIN");
    if (!wanted || !*wanted || !strcmp(wanted, "0"))
        return;
    const EmuCard *named = emu_card_named(getenv("EMU_CARD"));
    if (!named) {
        fprintf(stderr, "emulator: EMU_CARD must be one of %s\n", emu_card_names());
        exit(2);
    }
    emu_explain_begin(named);
    atexit(explain_program);
}
