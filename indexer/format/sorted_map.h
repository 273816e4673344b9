// A section that maps 32-bit hashes to any number of 32-bit values, as a sorted array.
#pragma once

#include "indexer/base/buffer.h"
#include "indexer/base/pairs.h"

typedef struct {
  uint32_t key, value;
} MapEntry;

typedef ARRAY(MapEntry) SortedMap;

static inline SortedMap sorted_map_view(Text section) {
  return (SortedMap){(const void *)section.data, section.size / sizeof(MapEntry)};
}

// The entries with this key.
SortedMap sorted_map_find(SortedMap map, uint32_t key);
// Asks for what finding these keys will read.
void sorted_map_prefetch(SortedMap map, const uint32_t *keys, size_t count);
// Replaces `out` with the old entries and the added ones, each once. It sorts `added`.
void sorted_map_write(SortedMap old, Pairs *added, Buffer *out);
