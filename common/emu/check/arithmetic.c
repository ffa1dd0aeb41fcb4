// Operations that C++ leaves undefined, and to which a GPU and this processor give different
// results. -fsanitize calls these before each such operation.
#include "finding.h"
#include "sanitizer.h"

typedef struct {
    SanitizerPlace place;
    const SanitizerType *first, *second;
} Operation;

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
