// Sets of numbers, as arrays of 64-bit blocks.
#pragma once

#include "indexer/base/text.h"

static inline size_t bitset_blocks(size_t bits) {
  return (bits + 63) / 64;
}
static inline bool bitset_has(const uint64_t *set, size_t bit) {
  return set[bit / 64] >> (bit % 64) & 1;
}
static inline void bitset_add(uint64_t *set, size_t bit) {
  set[bit / 64] |= UINT64_C(1) << (bit % 64);
}
static inline void bitset_remove(uint64_t *set, size_t bit) {
  set[bit / 64] &= ~(UINT64_C(1) << (bit % 64));
}

// The first member from `start` on, or `end` if there is none below it.
static inline uint32_t bitset_next(const uint64_t *set, uint32_t start, uint32_t end) {
  if (start >= end)
    return end;
  size_t block = start / 64;
  uint64_t bits = set[block] & (UINT64_MAX << (start % 64));
  for (size_t blocks = bitset_blocks(end); !bits; bits = set[block])
    if (++block == blocks)
      return end;
  uint32_t found = (uint32_t)(block * 64) + (uint32_t)__builtin_ctzll(bits);
  return MIN(found, end);
}

#define EACH_BIT(bit, set, end)                                                                    \
  for (uint32_t bit = bitset_next(set, 0, end); (bit) < (end);                                     \
       (bit) = bitset_next(set, (bit) + 1, end))

size_t bitset_count(const uint64_t *set, size_t blocks);
void bitset_unite(uint64_t *set, const uint64_t *other, size_t blocks);
