// What C++ leaves undefined. -fsanitize calls these handlers before each such operation.
#include "finding.h"
#include <stdlib.h>
#include <string.h>

typedef struct {
    uint16_t kind, details; // for an integer: log2 of its bits, times 2, plus 1 if it is signed
    char name[];            // in quotes
} SanitizerType;

// Its place, and the types of its operands, or of what it converts from and to.
typedef struct {
    const char *file;
    uint32_t line, column;
    const SanitizerType *first, *second;
} Operation;

static inline unsigned integer_bits(const SanitizerType *type)
{
    return 1u << type->details / 2;
}

static inline long long integer_value(const SanitizerType *type, uintptr_t value)
{
    return type->details & 1 && integer_bits(type) == 32 ? (int)value : (long long)value;
}

// ---- Arithmetic to which a GPU and this processor give different results ----

static bool wants_warning(Site site)
{
    return emu_thread && emu_checks(CHECK_ARITHMETIC) && !emu_has_warned(EMU_ARITHMETIC, site);
}

void __ubsan_handle_shift_out_of_bounds(const Operation *shift, uintptr_t value, uintptr_t distance)
{
    (void)value;
    Site site = DEVICE_SITE;
    if (wants_warning(site))
        emu_warn(EMU_ARITHMETIC, NULL, site,
                 "A GPU shifts every bit out, but the emulator's result may differ: keep the "
                 "distance below the width.",
                 emu_text("%s shifted an integer of %u bits by %lld", emu_running_name(),
                          integer_bits(shift->first), integer_value(shift->second, distance)));
}

void __ubsan_handle_float_cast_overflow(const Operation *conversion, uintptr_t value)
{
    (void)value;
    Site site = DEVICE_SITE;
    if (wants_warning(site))
        emu_warn(EMU_ARITHMETIC, NULL, site,
                 "A GPU saturates, but the emulator's result may differ: clamp the number first, "
                 "or convert it with __float2int_rz or its kin.",
                 emu_text("%s converted a %s that is NaN or out of range to %s", emu_running_name(),
                          conversion->first->name, conversion->second->name));
}

void __ubsan_handle_divrem_overflow(const Operation *division, uintptr_t value, uintptr_t divisor)
{
    (void)value;
    if (emu_thread && (divisor == 0 || integer_bits(division->first) > 64))
        emu_find(CHECK_ARITHMETIC, DEVICE_SITE,
                 "A GPU would go on with a meaningless number: test the divisor first.",
                 "%s divided an integer by zero", emu_running_name());
}

// ---- Indices into a thread's own arrays, on its stack, where the other checks do not look ----

// -fsanitize=bounds reports every bad index into an array of known size, but not which array.
// __shared__ and __device__ arrays have checks of their own, which allow tile[0][i] to run on into
// the next row, as a GPU does. A line may mean one that has a dimension of that length if it names
// it, or goes along row 0 of something that may point to it.
static bool may_mean_variable(Site site, size_t length)
{
    static bool known[1 << SITE_BITS];
    const char *line = known[site] ? "" : emu_source_line(emu_source(site));
    for (const Buffer *each = emu_variables; each && !known[site]; each = each->next_variable)
        for (const size_t *extent = each->extents; *extent; extent++)
            known[site] |=
                *extent == length && (!*line || strstr(line, each->name) || strstr(line, "[0]["));
    return known[site];
}

void __ubsan_handle_out_of_bounds(const Operation *subscript, uintptr_t value)
{
    const char *bracket = strchr(subscript->first->name, '[');
    size_t extent = bracket ? strtoul(bracket + 1, NULL, 10) : 0;
    Site site = DEVICE_SITE;
    if (!emu_thread || !emu_checks(CHECK_BOUNDS) || !extent || may_mean_variable(site, extent))
        return;
    emu_find(CHECK_BOUNDS, site, "Keep the index below the array's length.",
             "%s used index %lld in a local array of %zu elements", emu_running_name(),
             integer_value(subscript->second, value), extent);
}
