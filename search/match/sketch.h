// Upper bounds on how often each number is in a list. Numbers share counters by their hash, so the
// counters fit the processor's cache, which those of millions of people would not.
#pragma once

#include "indexer/base/memory.h"

typedef struct {
  Ids counters;
  unsigned shift; // from a hash to its counter
} CountSketch;

// Replaces the counts. The caller frees `counters`.
void sketch_count(CountSketch *sketch, const Ids *list);
// Appends the members of the list whose bound is at least `least` and below `end`.
void sketch_select(const CountSketch *sketch, const Ids *list, uint32_t least, uint32_t end,
                   Ids *out);
// A count that the `wanted` commonest numbers probably reach. It is at least 1.
uint32_t sketch_guess(const CountSketch *sketch, const Ids *list, size_t wanted);

// The nth largest of the values, counting from 1; 0 if there are fewer.
uint32_t nth_largest(const Ids *values, size_t n);
