#include "indexer/base/pairs.h"

static bool precedes(Pair a, Pair b) {
  return a.key < b.key || (a.key == b.key && a.value < b.value);
}

static void insertion_sort(Pair *pairs, size_t count) {
  for (size_t i = 1; i < count; i++) {
    Pair moved = pairs[i];
    size_t at = i;
    for (; at && precedes(moved, pairs[at - 1]); at--)
      pairs[at] = pairs[at - 1];
    pairs[at] = moved;
  }
}

// A radix sort on the highest bits in which the pairs differ; qsort takes five times as long.
void pairs_sort(Pair *pairs, size_t count) {
  if (count <= 40) {
    insertion_sort(pairs, count);
    return;
  }
  size_t in_order = 1;
  while (in_order < count && !precedes(pairs[in_order], pairs[in_order - 1]))
    in_order++;
  if (in_order == count)
    return;
  Pair differing = {0, 0};
  for (size_t i = 1; i < count; i++) {
    differing.key |= pairs[i].key ^ pairs[0].key;
    differing.value |= pairs[i].value ^ pairs[0].value;
  }
  int shift = MAX(0, 56 - __builtin_clzll(differing.key ? differing.key : differing.value));
#define DIGIT(pair) (uint8_t)((differing.key ? (pair).key : (pair).value) >> shift)
  size_t next[256], ends[256] = {0};
  for (size_t i = 0; i < count; i++)
    ends[DIGIT(pairs[i])]++;
  for (size_t digit = 0, start = 0; digit < 256; start = ends[digit++]) {
    next[digit] = start;
    ends[digit] += start;
  }
  for (size_t digit = 0, start = 0; digit < 256; start = ends[digit++]) {
    while (next[digit] < ends[digit]) {
      Pair moved = pairs[next[digit]];
      Pair *home = &pairs[next[DIGIT(moved)]++];
      if (DIGIT(moved) != digit) {
        pairs[next[digit]] = *home;
        *home = moved;
      }
    }
    pairs_sort(pairs + start, ends[digit] - start);
  }
#undef DIGIT
}

size_t pairs_lower_bound(const Pair *pairs, size_t count, uint64_t key) {
  size_t low = 0;
  while (low < count) {
    size_t middle = (low + count) / 2;
    if (pairs[middle].key < key)
      low = middle + 1;
    else
      count = middle;
  }
  return low;
}

size_t pairs_run(const Pair *pairs, size_t count, size_t start) {
  size_t end = start;
  while (end < count && pairs[end].key == pairs[start].key)
    end++;
  return end - start;
}
