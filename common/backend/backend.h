// The few things that the harness needs beyond the CUDA runtime API. Each back end does them in
// a file of this folder, and the Makefile links one.
#pragma once

#include "emu/estimate.h"
#include "linkage.h"
#include <cuda_runtime_api.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

BEGIN_C

// An array in device memory, as the kernels see it. A vector has one row.
typedef struct {
    const char *name;
    void *address;
    size_t rows, cols, element_size;
    bool read_only;
} Array;

// emu/estimate.h says what these do.
typedef struct {
    const EmuCard *(*card_named)(const char *name);
    const char *(*card_names)(void);
    void (*sample_on)(const EmuCard *card);
    void (*sample_off)(void);
    void (*begin)(const EmuCard *card);
    EmuEstimate (*end)(EmuWork work);
    double (*copy_ms)(const EmuCard *card, double bytes, bool pinned);
    void (*explain_begin)(const EmuCard *card);
    EmuEstimate (*explain_end)(FILE *out, double flops);
} Estimator;

// What this back end is, and can do.
typedef struct {
    const char *name;           // in the CSV
    const char *device;         // in a message: "the card has 2 GB free"
    bool real_times;            // its times are a GPU's, and so large sizes are cheap
    const Estimator *estimator; // of a real card's times, or NULL
} Backend;

extern const Backend backend;

// Launches an empty kernel, to learn whether this card can run our code at all.
cudaError_t backend_probe(void);

// Keeps the device busy for a moment, so that the host can enqueue the work that is to be timed.
void backend_hold_queue(void);

// Evicts everything from the L2 cache.
void backend_flush_cache(void);

// A hash of the array's bytes, computed where they are. `bytes` is a multiple of 4.
uint64_t backend_checksum(const void *device_address, size_t bytes);

// Names an array that lies inside one cudaMalloc allocation. The emulator then reports a kernel
// that touches the rest of that allocation, or writes to a read-only array. The name is copied.
void backend_label(const Array *array);

// Has the emulator reported a mistake (on standard error) since this was last called? It abandons
// the faulty launch and runs no other until then.
bool backend_take_fault(void);

END_C
