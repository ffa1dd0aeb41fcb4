#include "base.h"
#include <link.h>

enum { MOST_RANGES = 16 };

static uintptr_t load_address;
static Range constant[MOST_RANGES];
static unsigned constant_count;
static _Thread_local Range thread_locals;

static int read_headers(struct dl_phdr_info *program, size_t size, void *unused)
{
    (void)size, (void)unused;
    load_address = program->dlpi_addr;
    constant_count = 0;
    for (int i = 0; i < program->dlpi_phnum; i++) {
        const ElfW(Phdr) *header = &program->dlpi_phdr[i];
        bool read_only = header->p_type == PT_GNU_RELRO ||
                         (header->p_type == PT_LOAD && !(header->p_flags & PF_W));
        if (read_only && constant_count < MOST_RANGES)
            constant[constant_count++] = (Range){load_address + header->p_vaddr, header->p_memsz};
        if (header->p_type == PT_TLS)
            thread_locals = (Range){(uintptr_t)program->dlpi_tls_data, header->p_memsz};
    }
    return 1; // the executable comes first, and its libraries do not matter
}

bool emu_is_constant(const void *address)
{
    for (unsigned i = 0; i < constant_count; i++)
        if (range_holds(constant[i], address))
            return true;
    return false;
}

size_t emu_call_offset(const void *return_address)
{
    emu_thread_locals();
    return emu_is_constant(return_address) ? (uintptr_t)return_address - 1 - load_address : 0;
}

Range emu_thread_locals(void)
{
    if (!thread_locals.bytes)
        dl_iterate_phdr(read_headers, NULL);
    return thread_locals;
}
