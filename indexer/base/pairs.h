// Sorting of many small items by a numeric key.
#pragma once

#include "indexer/base/memory.h"

typedef struct {
  uint64_t key, value;
} Pair;

typedef VECTOR(Pair) Pairs;

// Sorts by key, then by value, in place.
void pairs_sort(Pair *pairs, size_t count);
// The index of the first of these sorted pairs whose key is at least `key`.
size_t pairs_lower_bound(const Pair *pairs, size_t count, uint64_t key);
static inline bool pairs_have_key(const Pairs *sorted, uint64_t key) {
  size_t at = pairs_lower_bound(sorted->items, sorted->count, key);
  return at < sorted->count && sorted->items[at].key == key;
}
// How many pairs from `start` on have the same key.
size_t pairs_run(const Pair *pairs, size_t count, size_t start);
