#include "indexer/format/sorted_map.h"

#include "indexer/base/cpu.h"

enum { STEP = 8 }; // the entries of a cache line

// Hashes are spread evenly, so a key is near the place that its size suggests, and nearer still to
// the place that its distance from the key there suggests.
static size_t first_guess(SortedMap map, uint32_t key) {
  return (size_t)((uint64_t)key * map.count >> 32);
}

static size_t second_guess(SortedMap map, uint32_t key) {
  int64_t guess = (int64_t)first_guess(map, key);
  if (map.count)
    guess += ((int64_t)key - map.items[guess].key) * (int64_t)map.count / (INT64_C(1) << 32);
  return MIN((size_t)MAX(guess, 0), map.count);
}

void sorted_map_prefetch(SortedMap map, const uint32_t *keys, size_t count) {
  for (size_t i = 0; map.count && i < count; i++)
    prefetch(map.items + first_guess(map, keys[i]));
  for (size_t i = 0; map.count && i < count; i++) {
    size_t guess = second_guess(map, keys[i]);
    prefetch(map.items + guess - MIN(guess, STEP));
    prefetch(map.items + guess);
    prefetch(map.items + MIN(guess + STEP, map.count));
  }
}

SortedMap sorted_map_find(SortedMap map, uint32_t key) {
  size_t start = second_guess(map, key), end = start;
  for (size_t step = STEP; start && map.items[start - 1].key >= key; step *= 4) {
    end = start;
    start -= MIN(step, start);
  }
  for (size_t step = STEP; end < map.count && map.items[end].key < key; step *= 4) {
    start = end;
    end = MIN(end + step, map.count);
  }
  while (start < end) {
    size_t middle = (start + end) / 2;
    if (map.items[middle].key < key)
      start = middle + 1;
    else
      end = middle;
  }
  size_t count = 0;
  while (start + count < map.count && map.items[start + count].key == key)
    count++;
  return (SortedMap){count ? map.items + start : NULL, count};
}

static uint64_t order_of(MapEntry entry) {
  return (uint64_t)entry.key << 32 | entry.value;
}

void sorted_map_write(SortedMap old, Pairs *added, Buffer *out) {
  pairs_sort(added->items, added->count);
  out->count = 0;
  MapEntry last = {0};
  for (size_t i = 0, j = 0; i < old.count || j < added->count;) {
    MapEntry next = j < added->count
                        ? (MapEntry){(uint32_t)added->items[j].key, (uint32_t)added->items[j].value}
                        : old.items[i];
    if (i < old.count && order_of(old.items[i]) <= order_of(next))
      next = old.items[i++];
    else
      j++;
    if (!out->count || order_of(next) != order_of(last))
      buffer_add(out, BYTES_OF(next));
    last = next;
  }
}
