// How messages name threads, buffers and elements. Each name is an emu_text.
#pragma once

#include "grid.h"

// "thread 104 of block 3", and "thread 104" where the block goes without saying.
const char *emu_thread_name(uint32_t id);
const char *emu_neighbour_name(uint32_t id);
const char *emu_running_name(void);

const char *emu_buffer_name(Buffer *buffer);

// "a[1000]" or "tile[3][4]", for an access of that many bytes.
const char *emu_element_name(Buffer *buffer, const void *address, size_t bytes);

// "1000 elements" or "16 × 17 elements".
const char *emu_buffer_extent(const Buffer *buffer, size_t access_bytes);
