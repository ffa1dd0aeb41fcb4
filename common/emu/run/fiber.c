#include "fiber.h"
#include "emu/base/base.h"
#include <sys/mman.h>

enum { GUARD_BYTES = 64 * 1024 };

static Fiber *idle, *made;
static Fiber host;

#if (defined(__x86_64__) || defined(__aarch64__)) && !defined(EMU_PORTABLE_FIBERS)

// Pushes the registers that a function must preserve, changes stacks, and pops the other fiber's.
// On x86-64 it leaves by a jump, since a `ret` is predicted to go where the fiber before came from.
// That pays so long as its callers have nothing left to do, and so need no `ret` either.
uint64_t emu_switch_stacks(void **from, void *to, uint64_t result);

#ifdef __x86_64__
enum { SAVED_WORDS = 8, RETURN_WORD = 6 };
__asm__(".pushsection .text\n"
        ".globl emu_switch_stacks\n"
        "emu_switch_stacks:\n"
        "push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15\n"
        "mov %rsp, (%rdi); mov %rsi, %rsp\n"
        "pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp\n"
        "mov %rdx, %rax; pop %rcx; jmp *%rcx\n"
        ".popsection");
#else
enum { SAVED_WORDS = 20, RETURN_WORD = 11 };
__asm__(".pushsection .text\n"
        ".globl emu_switch_stacks\n"
        ".balign 4\n"
        "emu_switch_stacks:\n"
        "sub sp, sp, 160\n"
        "stp x19, x20, [sp, 0]; stp x21, x22, [sp, 16]; stp x23, x24, [sp, 32]\n"
        "stp x25, x26, [sp, 48]; stp x27, x28, [sp, 64]; stp x29, x30, [sp, 80]\n"
        "stp d8, d9, [sp, 96]; stp d10, d11, [sp, 112]\n"
        "stp d12, d13, [sp, 128]; stp d14, d15, [sp, 144]\n"
        "mov x3, sp; str x3, [x0]; mov sp, x1; mov x0, x2\n"
        "ldp x19, x20, [sp, 0]; ldp x21, x22, [sp, 16]; ldp x23, x24, [sp, 32]\n"
        "ldp x25, x26, [sp, 48]; ldp x27, x28, [sp, 64]; ldp x29, x30, [sp, 80]\n"
        "ldp d8, d9, [sp, 96]; ldp d10, d11, [sp, 112]\n"
        "ldp d12, d13, [sp, 128]; ldp d14, d15, [sp, 144]\n"
        "add sp, sp, 160\n"
        "ret\n"
        ".popsection");
#endif

static void prepare(Fiber *fiber, void (*main)(void))
{
    // Stacks whose tops all shared a page offset would fight over the same few cache sets.
    static size_t stagger;
    stagger = (stagger + 448) % 2048;
    void (**saved)(void) =
        (void (**)(void))(fiber->stack + FIBER_STACK_BYTES - stagger) - SAVED_WORDS;
    for (int i = 0; i < SAVED_WORDS; i++)
        saved[i] = i == RETURN_WORD ? main : NULL;
    fiber->context = saved;
}

uint64_t emu_fiber_switch(Fiber *from, Fiber *to, uint64_t result)
{
    return emu_switch_stacks(&(from ? from : &host)->context, (to ? to : &host)->context, result);
}

#else // Slower, since swapcontext makes a system call.

#include <ucontext.h>

static ucontext_t *context_of(Fiber *fiber)
{
    fiber = fiber ? fiber : &host;
    if (!fiber->context)
        fiber->context = emu_zeroed(1, sizeof(ucontext_t));
    return fiber->context;
}

static void prepare(Fiber *fiber, void (*main)(void))
{
    getcontext(context_of(fiber));
    context_of(fiber)->uc_stack = (stack_t){.ss_sp = fiber->stack, .ss_size = FIBER_STACK_BYTES};
    makecontext(context_of(fiber), main, 0);
}

uint64_t emu_fiber_switch(Fiber *from, Fiber *to, uint64_t result)
{
    static uint64_t passed;
    passed = result;
    swapcontext(context_of(from), context_of(to));
    return passed;
}

#endif

Fiber *emu_fiber_take(void (*main)(void))
{
    Fiber *fiber = idle;
    if (fiber) {
        idle = fiber->next_idle;
        return fiber;
    }
    char *memory = mmap(NULL, GUARD_BYTES + FIBER_STACK_BYTES, PROT_NONE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED ||
        mprotect(memory + GUARD_BYTES, FIBER_STACK_BYTES, PROT_READ | PROT_WRITE) != 0)
        emu_out_of_memory();
    fiber = emu_zeroed(1, sizeof *fiber);
    *fiber = (Fiber){.stack = memory + GUARD_BYTES, .next_made = made};
    prepare(fiber, main);
    return made = fiber;
}

void emu_fiber_give_back(Fiber *fiber)
{
    fiber->next_idle = idle;
    idle = fiber;
}

void emu_fiber_reset_all(void (*main)(void))
{
    idle = NULL;
    for (Fiber *fiber = made; fiber; fiber = fiber->next_made) {
        prepare(fiber, main);
        emu_fiber_give_back(fiber);
    }
}
