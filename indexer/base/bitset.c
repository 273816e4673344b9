#include "indexer/base/bitset.h"

size_t bitset_count(const uint64_t *set, size_t blocks) {
  size_t count = 0;
  for (size_t i = 0; i < blocks; i++)
    count += (size_t)__builtin_popcountll(set[i]);
  return count;
}

void bitset_unite(uint64_t *set, const uint64_t *other, size_t blocks) {
  for (size_t i = 0; i < blocks; i++)
    set[i] |= other[i];
}
