// Indices into a thread's own arrays, which lie on its stack where the other checks do not look.
// -fsanitize=bounds reports every bad index into an array of known size, but not which array.
#include "finding.h"
#include "sanitizer.h"
#include <stdlib.h>
#include <string.h>

// The dimensions of __shared__ and __device__ arrays. Those have checks of their own, which allow
// tile[0][i] to run on into the next row, as a GPU does.
typedef struct Extent {
    const char *array;
    size_t length;
    struct Extent *next;
} Extent;

static Extent *extents;

void emu_note_extent(const char *array, size_t length)
{
    Extent *extent = emu_zeroed(1, sizeof *extent);
    *extent = (Extent){array, length, extents};
    extents = extent;
}

// Whether the line may mean such an array: it names one with a dimension of that length, or it goes
// along row 0 of something that may point to one.
static bool may_be_noted(Site site, size_t length)
{
    static bool known[1 << SITE_BITS];
    const char *line = known[site] ? "" : emu_source_line(emu_source(site));
    for (const Extent *each = extents; each && !known[site]; each = each->next)
        known[site] =
            each->length == length && (!*line || strstr(line, each->array) || strstr(line, "[0]["));
    return known[site];
}

typedef struct {
    SanitizerPlace place;
    const SanitizerType *array, *index;
} OutOfBounds;

void __ubsan_handle_out_of_bounds(const OutOfBounds *mistake, uintptr_t value)
{
    const char *bracket = strchr(mistake->array->name, '[');
    size_t extent = bracket ? strtoul(bracket + 1, NULL, 10) : 0;
    Site site = DEVICE_SITE;
    if (!emu_thread || !emu_checks(CHECK_BOUNDS) || !extent || may_be_noted(site, extent))
        return;
    emu_find(CHECK_BOUNDS, site, "Keep the index below the array's length.",
             "%s used index %lld in a local array of %zu elements", emu_running_name(),
             integer_value(mistake->index, value), extent);
}
