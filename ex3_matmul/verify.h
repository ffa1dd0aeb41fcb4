// Checking a product in far less time than it takes to compute one.
#pragma once

#include "harness/instance.h"

// check_output, and Freivalds' test where that would only take samples.
void verify_product(Result *result);
