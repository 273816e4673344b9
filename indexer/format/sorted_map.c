#include "indexer/format/sorted_map.h"

SortedMap sorted_map_find(SortedMap map, uint32_t key) {
  // Hashes are spread evenly, so a key is near the place that its size suggests, and nearer still
  // to the place that its distance from the key there suggests.
  int64_t guess = (int64_t)((uint64_t)key * map.count >> 32);
  if (map.count)
    guess += ((int64_t)key - map.items[guess].key) * (int64_t)map.count / (INT64_C(1) << 32);
  size_t start = MIN((size_t)MAX(guess, 0), map.count), end = start;
  for (size_t step = 8; start && map.items[start - 1].key >= key; step *= 4) {
    end = start;
    start -= MIN(step, start);
  }
  for (size_t step = 8; end < map.count && map.items[end].key < key; step *= 4) {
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
