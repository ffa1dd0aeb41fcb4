// Places in the program, each with a small number, and the source lines that they stand for.
#pragma once

#include "base.h"

// A return address together with its caller's, which counts when the first is in a library's code.
// 0 is a place unknown.
typedef uint32_t Site;

enum { SITE_BITS = 16 };

typedef struct {
    const void *address, *caller;
} SiteAddresses;

extern SiteAddresses emu_sites[1 << SITE_BITS];
extern Site emu_site_count;
extern uint16_t emu_site_table[2 << SITE_BITS]; // a hash table, with open addressing

Site emu_site(const void *address, const void *caller);

static inline uintptr_t site_hash(const void *address, const void *caller)
{
    return ((uintptr_t)address + 61 * (uintptr_t)caller) % (2 << SITE_BITS);
}

// The same if one look in the table finds it, or else 0.
static inline Site emu_site_at_a_glance(const void *address, const void *caller)
{
    Site site = emu_site_table[site_hash(address, caller)];
    return emu_sites[site].address == address && emu_sites[site].caller == caller ? site : 0;
}

static inline Site emu_site_inline(const void *address, const void *caller)
{
    Site site = emu_site_at_a_glance(address, caller);
    return site ? site : emu_site(address, caller);
}

// The place that called this function.
#define CALL_SITE emu_site(__builtin_return_address(0), NULL)

// The same, and better, where the caller is in a .cu file: those keep their frame pointers.
#define DEVICE_SITE emu_site_inline(__builtin_return_address(0), CALLER_OF_CALLER)
#if defined(__x86_64__) || defined(__aarch64__)
#define CALLER_OF_CALLER ((*(void ***)__builtin_frame_address(0))[1])
#else
#define CALLER_OF_CALLER NULL
#endif

// Whether `later` is further down than `earlier` in the same function.
bool emu_site_follows(Site later, Site earlier);

// The same, but either may be in a function that the other's calls, or both in functions that a
// third calls. Positive if `a` is further down, negative if `b` is, and 0 if neither or unknown.
int emu_site_compare(Site a, Site b);

// ---- source.c ----

typedef struct {
    const char *path; // NULL if unknown
    int line;
} Source;

Source emu_source(Site site);

// Such as "student.cu:14".
const char *emu_site_text(Site site);

// The text of that line, or "".
const char *emu_source_line(Source source);

// A function's mangled name, or "".
const char *emu_symbol_at(const void *function);

// ---- vectors.c ----

// Whether a copy of 8 or 16 bytes at that place is of a vector type, such as float4.
bool emu_copies_vector(Site site, size_t bytes);

// Whether that line may name a vector's member, as in `four.x`.
bool emu_names_member(Site site);
