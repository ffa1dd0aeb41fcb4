// Problem sizes, and the ways in which people write them: 1000, 1e6, 2^20, 33x17, 33x17x5.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { MAX_DIMENSIONS = 3 };

// Only the first `dimensions` entries count, and the exercise says how many that is.
typedef struct {
    size_t n[MAX_DIMENSIONS];
} Shape;

// A kernel that is costly to emulate may meet only the ALWAYS shapes.
typedef struct {
    Shape shape;
    bool always;
} Ragged;
// clang-format off
#define TRY(...) {{{__VA_ARGS__}}, false}
#define ALWAYS(...) {{{__VA_ARGS__}}, true}
// clang-format on

// The parsers return NULL, or else what is wrong with the text.

// A whole number from 0 up.
const char *parse_count(const char *text, size_t *count);

// `dimensions` numbers from 1 up with an x between them, or one number that stands for them all.
const char *parse_shape(const char *text, int dimensions, Shape *shape);

// "33x17", with `separator` in place of the x. It lasts until the next call.
const char *format_shape(Shape shape, int dimensions, const char *separator);
