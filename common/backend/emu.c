// backend.h, in the emulator.
#include "emu/emu.h"
#include "backend.h"
#include "emu/listener.h"
#include <string.h>

static const Estimator estimator = {emu_card_named, emu_card_names,     emu_sample_on,
                                    emu_sample_off, emu_estimate_begin, emu_estimate_end,
                                    emu_copy_ms,    emu_explain_begin,  emu_explain_end};

const Backend backend = {"emu", "emulator", .estimator = &estimator};

cudaError_t backend_probe(void)
{
    emu_catch_findings();
    return cudaSuccess;
}

// The emulator has no queue and no cache.
void backend_hold_queue(void)
{
}

void backend_flush_cache(void)
{
}

uint64_t backend_checksum(const void *device_address, size_t bytes)
{
    const uint32_t *words = device_address;
    uint64_t hash = 0;
    for (size_t i = 0; i < bytes / 4; i++) {
        hash = (hash ^ words[i]) * 0x9e3779b97f4a7c15u;
        hash ^= hash >> 32;
    }
    return hash;
}

void backend_label(const Array *array)
{
    emu_catch_findings();
    Buffer *buffer = emu_buffer_at(array->address);
    if (!buffer || buffer->freed)
        return;
    snprintf(buffer->name, sizeof buffer->name, "%s", array->name);
    buffer->start = array->address;
    buffer->size = array->rows * array->cols * array->element_size;
    buffer->element_size = array->element_size;
    buffer->row_length = array->rows > 1 ? array->cols : 0;
    buffer->read_only = array->read_only;
}

bool backend_take_fault(void)
{
    return emu_take_finding();
}
