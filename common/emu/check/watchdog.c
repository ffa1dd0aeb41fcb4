#include "checks.h"
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>

static double time_limit; // 0 for none
static timer_t timer;
static volatile unsigned ticks;

// ---- Endless kernels ----

static void report_time_limit(Site site)
{
    emu_watchdog_stop();
    emu_find(
        ALWAYS, site, "It may never end: check that this loop's variable moves towards its limit.",
        "%s was still running when the time limit of %g s ran out", emu_running_name(), time_limit);
}

static void stop_at_access(Buffer *buffer, const char *address, size_t bytes, AccessKind kind,
                           Site site)
{
    (void)buffer, (void)address, (void)bytes, (void)kind;
    report_time_limit(site);
}

static Listener time_is_up = {.access = stop_at_access};

// The instruction that a signal interrupted, or failing that the kernel's last known place.
static Site interrupted_site(const ucontext_t *context)
{
    const char *address = NULL;
#if defined(__x86_64__)
    memcpy(&address, &context->uc_mcontext.gregs[REG_RIP], sizeof address);
#elif defined(__aarch64__)
    memcpy(&address, &context->uc_mcontext.pc, sizeof address);
#endif
    Site site = emu_site(address ? address + 1 : NULL, NULL);
    return emu_source(site).path ? site
           : emu_grid.last_site  ? emu_grid.last_site
                                 : emu_grid.kernel_site;
}

// The first tick asks the launch to stop at its next access. A loop that makes none gets a second.
static void on_timer(int signal, siginfo_t *details, void *context)
{
    (void)signal, (void)details;
    if (!emu_thread || emu_grid.stopping)
        return;
    if (ticks++) {
        emu_watchdog_stop();
        report_time_limit(interrupted_site(context));
    }
    emu_listen(&time_is_up);
}

// ---- Crashes ----

static void on_crash(int number, siginfo_t *details, void *context)
{
    if (!emu_thread) {
        if (emu_has_found())
            emu_exit_on_finding();
        signal(number, SIG_DFL);
        raise(number);
        return;
    }
    Site site = interrupted_site(context);
    if (number == SIGFPE)
        emu_find(ALWAYS, site,
                 "A GPU would go on with a meaningless number: test the divisor first.",
                 "%s divided an integer by zero", emu_running_name());
    if ((uintptr_t)emu_thread->fiber->stack - (uintptr_t)details->si_addr < FIBER_STACK_BYTES)
        emu_fail(CHECK_ENDINGS, cudaErrorIllegalAddress, site,
                 "Look for endless recursion, or a huge local array.",
                 "%s crashed: it overflowed its stack of %d KB", emu_running_name(),
                 FIBER_STACK_BYTES / 1024);
    emu_fail(CHECK_ENDINGS, cudaErrorLaunchFailure, site,
             "Look for a bad index into a local array, or a function that lacks its return.",
             "%s crashed (%s)", emu_running_name(), strsignal(number));
}

static void handle(int number, void (*handler)(int, siginfo_t *, void *))
{
    // A handler leaves by switching fibers, so nothing would unblock the signal.
    struct sigaction action = {.sa_sigaction = handler,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART};
    sigaction(number, &action, NULL);
}

void emu_watch_crashes(void)
{
    const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP};
    for (size_t i = 0; i < sizeof crashes / sizeof *crashes; i++)
        handle(crashes[i], on_crash);
    if (emu_has_found())
        handle(SIGABRT, on_crash);
}

static void make_timer(const char *limit)
{
    char *end;
    time_limit = strtod(limit, &end);
    if (*end || !(time_limit >= 0.001 && time_limit < 1e9)) {
        fputs("emulator: EMU_TIME_LIMIT must be a number of seconds, such as 2.5\n", stderr);
        exit(2);
    }
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGVTALRM};
    event._sigev_un._tid = (pid_t)syscall(SYS_gettid);
    handle(SIGVTALRM, on_timer);
    if (timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer) != 0 &&
        timer_create(CLOCK_MONOTONIC, &event, &timer) != 0)
        emu_out_of_memory();
}

static void install(void)
{
    static char stack[256 * 1024];
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    emu_watch_crashes();
    const char *limit = getenv("EMU_TIME_LIMIT");
    if (limit && *limit)
        make_timer(limit);
}

void emu_watchdog_start(void)
{
    static bool installed;
    if (!installed)
        install();
    installed = true;
    ticks = 0;
    if (time_limit > 0) {
        time_t seconds = (time_t)time_limit;
        struct itimerspec times = {
            .it_value = {seconds, (long)((time_limit - (double)seconds) * 1e9)},
            .it_interval = {0, 20 * 1000 * 1000}};
        timer_settime(timer, 0, &times, NULL);
    }
}

void emu_watchdog_stop(void)
{
    if (time_limit > 0)
        timer_settime(timer, 0, &(struct itimerspec){0}, NULL);
    emu_unlisten(&time_is_up);
}

// ---- What cuda_runtime.h puts in place of exit, abort and assert ----

__attribute__((noreturn)) static void stop_kernel(Site site, const char *call)
{
    emu_fail(CHECK_ENDINGS, cudaErrorLaunchFailure, site, "To end one thread, use return.",
             "%s called %s inside a kernel", emu_running_name(), call);
}

void emu_exit(int status)
{
    if (emu_thread)
        stop_kernel(DEVICE_SITE, emu_text("exit(%d)", status));
    exit(status);
}

void emu_abort(void)
{
    if (emu_thread)
        stop_kernel(DEVICE_SITE, "abort()");
    abort();
}

void emu_trap(void)
{
    (void)DEVICE_THREAD;
    stop_kernel(DEVICE_SITE, "__trap()");
}

void emu_assert_fail(const char *condition, const char *file, unsigned line, const char *function)
{
    if (!emu_thread || !emu_checks(CHECK_ENDINGS))
        fprintf(stderr, "%s:%u: %s: Assertion `%s' failed.\n", file, line, function, condition);
    if (!emu_thread)
        abort();
    emu_fail(CHECK_ENDINGS, cudaErrorAssert, DEVICE_SITE,
             "Either the kernel or the assertion is wrong at this size.", "%s failed assert(%s)",
             emu_running_name(), condition);
}
