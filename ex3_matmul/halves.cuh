// The inputs rounded to fp16. Every fp16 row, ours or the library's, starts from these.
#pragma once

#include "gpu.h"
#include <cuda_fp16.h>

// A matrix on the device, padded with zeros to `padded_rows` rows of `pitch` elements.
struct HalfMatrix {
    half *data;
    size_t rows, cols, padded_rows, pitch;
};

// From the workspace, padded to whole tiles of 64 × 64. So each row starts on a 128-byte line.
HalfMatrix half_matrix(size_t rows, size_t cols);

extern HalfMatrix half_a, half_b; // made by matmul_halves_prepare and matmul_halves_setup
