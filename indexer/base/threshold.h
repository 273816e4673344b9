// Sizes from which pubdex works in another way, such as the count of records in a run.
#pragma once

#include <stdint.h>

// The usual value, divided by $PUBDEX_SHRINK if that is set, but at least 1. Tests set it so that a
// small index takes the paths of a large one.
uint64_t threshold(uint64_t usual);
