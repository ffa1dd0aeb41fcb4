// Copying and filling device memory from the host.
#include "api.h"
#include <string.h>

// Where a call comes from, and where it goes.
typedef struct {
    Site site;
    unsigned queue;
    bool waits; // the host does, until it is over
} Call;

#define WAITING ((Call){CALL_SITE, 0, true})
#define IN_STREAM(stream) ((Call){CALL_SITE, emu_queue_of(stream), false})

// On a GPU, a device variable's name in host code stands for a useless copy in host memory.
void emu_check_pointer(const volatile void *pointer, uint32_t site)
{
    const Buffer *buffer = emu_buffer_at((const void *)pointer);
    bool is_variable = buffer && (buffer->space == VARIABLE || buffer->space == CONSTANT);
    if (is_variable && !buffer->address_given)
        emu_find(CHECK_POINTERS, site,
                 "Use cudaMemcpyToSymbol, cudaMemcpyFromSymbol or cudaGetSymbolAddress.",
                 "the host used the address of %s, which only device code can take", buffer->name);
}

// Whether the range is all in the allocation that it starts in. Host memory is taken on trust.
static bool fits(const char *start, size_t bytes, const char *verb, Site site)
{
    Buffer *buffer = emu_buffer_at(start);
    if (!buffer)
        return start && !emu_in_arena(start);
    size_t offset = (size_t)(start - buffer->base), into_array = (size_t)(start - buffer->start);
    bool in_allocation = offset <= buffer->bytes && bytes <= buffer->bytes - offset;
    bool overruns_array = into_array < buffer->size && bytes > buffer->size - into_array;
    if (buffer->freed)
        emu_find(CHECK_POINTERS, site, "Free it after its last use.",
                 "this call %s %s, which was freed at %s", verb, emu_buffer_name(buffer),
                 emu_site_text(buffer->freed_at));
    else if (!in_allocation || overruns_array)
        emu_find(CHECK_BOUNDS, site, "Count the bytes again: elements times the size of one.",
                 "this call %s %zu bytes from byte %td of %s, which has %zu bytes", verb, bytes,
                 start - buffer->start, emu_buffer_name(buffer), buffer->size);
    return in_allocation && !buffer->freed;
}

// Managed memory is on both.
static bool is_on_side(const void *address, bool device)
{
    const Buffer *buffer = emu_buffer_at(address);
    bool either = buffer && buffer->space != PINNED && emu_host_may_touch(buffer);
    return either || device == (buffer && buffer->space != PINNED);
}

static void check_direction(const void *to, const void *from, enum cudaMemcpyKind kind, Site site)
{
    static const char *const sides[] = {"host", "device"};
    bool to_device = kind & 1, from_device = kind & 2;
    if (kind == cudaMemcpyDefault || (is_on_side(to, to_device) && is_on_side(from, from_device)))
        return;
    emu_find(CHECK_POINTERS, site,
             "The destination comes first, then the source; the direction must match them.",
             "this copy's direction says %s to %s, but it goes from %s memory to %s memory",
             sides[from_device], sides[to_device], sides[is_on_side(from, true)],
             sides[is_on_side(to, true)]);
}

static size_t extent(size_t pitch, size_t width, size_t height)
{
    size_t bytes;
    bool overflows = __builtin_mul_overflow(pitch, height - 1, &bytes) ||
                     __builtin_add_overflow(bytes, width, &bytes);
    return overflows ? SIZE_MAX : bytes;
}

// Does a copy, or a fill with `value` if `from` is NULL, unless a listener would have it left
// undone.
static void write_rows(char *to, size_t to_pitch, const char *from, size_t from_pitch, int value,
                       size_t width, size_t height, Call call)
{
    bool skipped = false;
    FOR_EACH_LISTENER (listener, copy)
        skipped |= listener->copy(to, from, width * height, call.waits);
    if (skipped && !from && emu_in_arena(to))
        emu_buffer_at(to)->skipped_fill = (char)value;
    if (skipped)
        return;
    emu_queue_begin(call.queue);
    for (size_t row = 0; row < height; row++) {
        char *target = to + row * to_pitch;
        const char *source = from ? from + row * from_pitch : NULL;
        emu_check_copy(source, width, READ, call.waits, call.site);
        emu_check_copy(target, width, WRITE, call.waits, call.site);
        if (source)
            memmove(target, source, width);
        else
            memset(target, value, width);
        emu_copy_written(target, source, width);
    }
    emu_queue_end();
    if (call.waits)
        emu_host_wait_for_queue(call.queue);
}

static cudaError_t copy_rows(char *to, size_t to_pitch, const char *from, size_t from_pitch,
                             size_t width, size_t height, enum cudaMemcpyKind kind, Call call)
{
    HOLD_RUNTIME;
    if (kind > cudaMemcpyDefault)
        return emu_error(cudaErrorInvalidMemcpyDirection);
    if (emu_sticky_error || width == 0 || height == 0)
        return emu_sticky_error;
    if (width > to_pitch || width > from_pitch)
        return emu_error(cudaErrorInvalidPitchValue);
    if (!fits(to, extent(to_pitch, width, height), "writes", call.site) ||
        !fits(from, extent(from_pitch, width, height), "reads", call.site))
        return emu_error(cudaErrorInvalidValue);
    check_direction(to, from, kind, call.site);
    call.waits &= is_on_side(to, false) || is_on_side(from, false); // not within the device
    call.waits |= !emu_in_arena(to) && !emu_is_registered(to); // so CUDA does for pageable memory
    write_rows(to, to_pitch, from, from_pitch, 0, width, height, call);
    return cudaSuccess;
}

static cudaError_t copy(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind,
                        Call call)
{
    emu_check_pointer(to, call.site);
    emu_check_pointer(from, call.site);
    return copy_rows(to, bytes, from, bytes, bytes, 1, kind, call);
}

static cudaError_t fill_rows(char *to, size_t pitch, int value, size_t width, size_t height,
                             Call call)
{
    HOLD_RUNTIME;
    if (emu_sticky_error || width == 0 || height == 0)
        return emu_sticky_error;
    emu_check_pointer(to, call.site);
    bool visible = emu_in_arena(to) || emu_is_registered(to);
    if (!visible)
        emu_find(CHECK_POINTERS, call.site,
                 to ? "cudaMemset is for device memory, and memset for the host's."
                    : "Allocate it first, and check what cudaMalloc returns.",
                 "cudaMemset was given a %s pointer", to ? "host" : "null");
    if (!visible || width > pitch || !fits(to, extent(pitch, width, height), "writes", call.site))
        return emu_error(cudaErrorInvalidValue);
    call.waits &= !is_on_side(to, true); // cudaMemset returns before device memory is filled
    write_rows(to, pitch, NULL, 0, value, width, height, call);
    return cudaSuccess;
}

cudaError_t cudaMemcpy(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind)
{
    return copy(to, from, bytes, kind, WAITING);
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind,
                            cudaStream_t stream)
{
    return copy(to, from, bytes, kind, IN_STREAM(stream));
}

cudaError_t cudaMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                         size_t width, size_t height, enum cudaMemcpyKind kind)
{
    return copy_rows(to, to_pitch, from, from_pitch, width, height, kind, WAITING);
}

cudaError_t cudaMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                              size_t width, size_t height, enum cudaMemcpyKind kind,
                              cudaStream_t stream)
{
    return copy_rows(to, to_pitch, from, from_pitch, width, height, kind, IN_STREAM(stream));
}

cudaError_t cudaMemset(void *to, int value, size_t bytes)
{
    return fill_rows(to, bytes, value, bytes, 1, WAITING);
}

cudaError_t cudaMemsetAsync(void *to, int value, size_t bytes, cudaStream_t stream)
{
    return fill_rows(to, bytes, value, bytes, 1, IN_STREAM(stream));
}

cudaError_t cudaMemset2D(void *to, size_t pitch, int value, size_t width, size_t height)
{
    return fill_rows(to, pitch, value, width, height, WAITING);
}

cudaError_t cudaMemset2DAsync(void *to, size_t pitch, int value, size_t width, size_t height,
                              cudaStream_t stream)
{
    return fill_rows(to, pitch, value, width, height, IN_STREAM(stream));
}

// ---- Symbols ----

cudaError_t cudaGetSymbolSize(size_t *bytes, const void *symbol)
{
    const Buffer *buffer = emu_buffer_at(symbol);
    if (!buffer || buffer->base != symbol || buffer->space < VARIABLE || buffer->space >= SHARED)
        return emu_error(cudaErrorInvalidSymbol);
    *bytes = buffer->bytes;
    return cudaSuccess;
}

cudaError_t cudaGetSymbolAddress(void **pointer, const void *symbol)
{
    size_t bytes;
    cudaError_t error = cudaGetSymbolSize(&bytes, symbol);
    *pointer = error ? NULL : (void *)symbol;
    if (!error)
        emu_buffer_at(symbol)->address_given = true;
    return error;
}

static cudaError_t copy_symbol(const void *symbol, void *to, const void *from, size_t bytes,
                               enum cudaMemcpyKind kind, Call call)
{
    size_t size;
    cudaError_t error = cudaGetSymbolSize(&size, symbol);
    return error ? error : copy_rows(to, bytes, from, bytes, bytes, 1, kind, call);
}

cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *from, size_t bytes, size_t offset,
                               enum cudaMemcpyKind kind)
{
    return copy_symbol(symbol, (char *)symbol + offset, from, bytes, kind, WAITING);
}

cudaError_t cudaMemcpyFromSymbol(void *to, const void *symbol, size_t bytes, size_t offset,
                                 enum cudaMemcpyKind kind)
{
    return copy_symbol(symbol, to, (const char *)symbol + offset, bytes, kind, WAITING);
}

cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *from, size_t bytes,
                                    size_t offset, enum cudaMemcpyKind kind, cudaStream_t stream)
{
    return copy_symbol(symbol, (char *)symbol + offset, from, bytes, kind, IN_STREAM(stream));
}

cudaError_t cudaMemcpyFromSymbolAsync(void *to, const void *symbol, size_t bytes, size_t offset,
                                      enum cudaMemcpyKind kind, cudaStream_t stream)
{
    return copy_symbol(symbol, to, (const char *)symbol + offset, bytes, kind, IN_STREAM(stream));
}
