#include "search/match/sketch.h"

enum { MIN_BITS = 6, MAX_BITS = 16 };

static inline uint32_t counter_of(uint32_t number, unsigned shift) {
  return number * UINT32_C(0x9E3779B1) >> shift;
}

void sketch_count(CountSketch *sketch, const Ids *list) {
  unsigned bits = MIN_BITS;
  while (bits < MAX_BITS && list->count >> bits)
    bits++;
  sketch->counters.count = 0;
  RESERVE(sketch->counters, (size_t)1 << bits);
  sketch->counters.count = (size_t)1 << bits;
  uint32_t *counters = sketch->counters.items;
  memset(counters, 0, sketch->counters.count * sizeof *counters);
  const unsigned shift = sketch->shift = 32 - bits;
  EACH (number, *list)
    counters[counter_of(*number, shift)]++;
}

void sketch_select(const CountSketch *sketch, const Ids *list, uint32_t least, uint32_t end,
                   Ids *out) {
  enum { PIECE = 4096 };
  const uint32_t *counters = sketch->counters.items;
  const unsigned shift = sketch->shift;
  for (size_t start = 0; start < list->count; start += PIECE) {
    RESERVE(*out, PIECE);
    uint32_t *next = out->items + out->count;
    for (size_t i = start; i < MIN(list->count, start + PIECE); i++) {
      *next = list->items[i];
      next += counters[counter_of(*next, shift)] - least < end - least;
    }
    out->count = (size_t)(next - out->items);
  }
}

// A counter also holds its share of the other numbers, and the largest hold more than that.
uint32_t sketch_guess(const CountSketch *sketch, const Ids *list, size_t wanted) {
  uint32_t bound = nth_largest(&sketch->counters, wanted);
  uint32_t noise = (uint32_t)(list->count / sketch->counters.count) + bound / 4 + 2;
  return MAX(bound, noise + 1) - noise;
}

uint32_t nth_largest(const Ids *values, size_t n) {
  uint32_t *largest = NEW(uint32_t, n), last = 0;
  EACH (value, *values) {
    if (*value <= last)
      continue;
    size_t at = n - 1;
    for (; at && largest[at - 1] < *value; at--)
      largest[at] = largest[at - 1];
    largest[at] = *value;
    last = largest[n - 1];
  }
  free(largest);
  return last;
}
