// Which checks are on, and which of the emulator's events each of them hears.
#include "checks.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

unsigned emu_checks_on;
static uint32_t filling = EMU_FILL_NAN;

static void launch_begins(void)
{
    emu_order_grid();
    emu_watchdog_start();
}

static void launch_ends(void)
{
    emu_watchdog_stop();
    emu_release_warnings();
    emu_race_end_launch();
    emu_order_end_launch();
}

static void thread_waits(Thread *thread)
{
    emu_settle_store();
    if (thread->state == AT_BARRIER || thread->state == AT_GRID_BARRIER)
        emu_check_arrival(thread);
}

static void block_meets(Block *block)
{
    emu_check_barrier(block);
    emu_order_block(block);
}

static void lanes_meet(Thread *lanes, Lanes group)
{
    emu_check_mask(lanes, group);
    emu_order_lanes(lanes, group);
}

static void buffer_resets(Buffer *buffer)
{
    size_t fixed = emu_grid.static_shared_bytes, all = fixed + emu_grid.config.shared_bytes;
    size_t limit =
        emu_grid.opted_in && fixed <= SHARED_PER_BLOCK ? MAX_SHARED_PER_BLOCK : SHARED_PER_BLOCK;
    if (buffer->space == SHARED && all > limit)
        emu_fail(CHECK_LAUNCHES, cudaErrorInvalidValue, emu_grid.last_site,
                 "Use smaller tiles. Only dynamic shared memory can opt in to more, with "
                 "cudaFuncSetAttribute.",
                 "with %s a block has %zu bytes of shared memory (%zu static and %zu dynamic), "
                 "over the limit of %zu",
                 buffer->name, all, fixed, all - fixed, limit);
    if (emu_checks(CHECK_UNWRITTEN) && !buffer->lazy &&
        (buffer->space == GLOBAL || buffer->space >= SHARED))
        emu_mark_unwritten(buffer, filling);
}

static void fault(Fault fault, const Thread *thread, Site site)
{
    switch (fault) {
    case CALLED_ON_HOST:
        emu_find(ALWAYS, site,
                 "Call it from a kernel. Unlike nvcc, the emulator defines __CUDA_ARCH__ for the "
                 "host too.",
                 "the host called a function that only the device has");
        emu_exit_on_finding();
    case NOT_COOPERATIVE:
        emu_fail(CHECK_BARRIERS, cudaErrorLaunchFailure, site,
                 "Only cudaLaunchCooperativeKernel keeps all the blocks alive at once.",
                 "%s waits for the whole grid, but the launch is not cooperative",
                 emu_thread_name(thread->id));
    case OWN_LANE_MISSING:
        emu_report_own_lane(thread, site);
        break;
    case WARP_NOT_WHOLE:
        emu_check_whole_warp(thread, ALWAYS);
        break;
    case STUCK_AT_BARRIER:
        emu_find(ALWAYS, site,
                 "Every thread of the grid or the tile must reach its barrier equally often.",
                 "%s waits at this barrier for threads that never reach it",
                 emu_thread_name(thread->id));
        break;
    case SPINS_FOR_EVER:
        emu_find(
            ALWAYS, site,
            emu_grid.next_block < emu_grid.block_count
                ? "Later blocks start only as earlier ones finish: use a second launch instead. "
                  "A card holds more blocks at once than the emulator, so it hangs at a larger "
                  "grid."
                : "Check that every path releases the lock or raises the flag.",
            "this kernel never ends: %s waits for %s to change, and no running thread changes it",
            emu_thread_name(thread->id),
            emu_element_name(emu_buffer_at(thread->polled), thread->polled, thread->polled_bytes));
    }
}

void emu_set_filling(uint32_t word)
{
    filling = word;
    emu_absent_lane_value = emu_checks(CHECK_MASKS) ? (uint64_t)word << 32 | word : 0;
}

void emu_set_checks(unsigned checks)
{
    // What stops a GPU stops the emulator too, even with no checks.
    static Listener listener;
    listener = (Listener){.launch_begins = launch_begins,
                          .launch_ends = launch_ends,
                          .stray_access = emu_check_stray,
                          .host_access = emu_check_host_access,
                          .misaligned = emu_misaligned,
                          .buffer_resets = buffer_resets,
                          .fault = fault,
                          .next = listener.next};
    if (checks) {
        listener.block_begins = emu_order_new_block;
        listener.thread_waits = thread_waits;
        listener.thread_ends = emu_race_end_thread;
        listener.access = emu_check_access;
        listener.copy_lands = emu_race_land_copy;
        listener.fence = emu_order_fence;
        listener.grid_meets = emu_order_grid;
        listener.block_meets = block_meets;
        listener.tile_meets = emu_order_tile;
        listener.lanes_meet = lanes_meet;
    }
    emu_listen(&listener);
    emu_checks_on = checks;
    emu_set_filling(filling);
    emu_volatile_lockstep = !emu_checks(CHECK_RACES);
}

// ---- EMU_CHECKS ----

// In the order of Check's bits.
static const char *const NAMES[] = {"bounds",   "pointers", "unwritten", "races",   "streams",
                                    "barriers", "masks",    "launches",  "endings", "arithmetic"};
enum { NAME_COUNT = sizeof NAMES / sizeof *NAMES };

static unsigned apply(const char *word, unsigned checks)
{
    if (!strcmp(word, "on") || !strcmp(word, "off"))
        return strcmp(word, "on") == 0 ? ALL_CHECKS : 0;
    for (unsigned i = 0; i < NAME_COUNT; i++)
        if (!strncmp(word, "no-", 3) && !strcmp(word + 3, NAMES[i]))
            return checks & ~(1u << i);
    fputs("emulator: EMU_CHECKS must be on or off, or some of", stderr);
    for (unsigned i = 0; i < NAME_COUNT; i++)
        fprintf(stderr, "%sno-%s", i ? "," : " ", NAMES[i]);
    fputc('\n', stderr);
    exit(2);
}

// Before the constructors of device variables, which already need to know.
__attribute__((constructor(102))) static void read_settings(void)
{
    unsigned checks = ALL_CHECKS;
    for (const char *rest = getenv("EMU_CHECKS"); rest && *rest; rest += strspn(rest, ", ")) {
        size_t length = strcspn(rest, ", ");
        checks = apply(emu_text("%.*s", (int)length, rest), checks);
        rest += length;
    }
    emu_set_checks(checks);
}
