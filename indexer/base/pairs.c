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

enum { FEW_PAIRS = 40, CACHED_PAIRS = 1 << 15 };

// Some of the highest bits in which pairs differ.
typedef struct {
  bool is_in_key;
  int shift;
  size_t mask;
} Digit;

static size_t digit_of(Digit digit, Pair pair) {
  return (digit.is_in_key ? pair.key : pair.value) >> digit.shift & digit.mask;
}

static void distribute_in_place(Pair *pairs, Digit digit, size_t *next, const size_t *ends) {
  for (size_t value = 0; value <= digit.mask; value++)
    while (next[value] < ends[value]) {
      Pair moved = pairs[next[value]];
      Pair *home = &pairs[next[digit_of(digit, moved)]++];
      if (digit_of(digit, moved) != value) {
        pairs[next[value]] = *home;
        *home = moved;
      }
    }
}

static void distribute_from_copy(Pair *pairs, size_t count, Digit digit, size_t *next) {
  Pair *copy = memcpy(must_exist(malloc(count * sizeof *copy)), pairs, count * sizeof *copy);
  for (size_t i = 0; i < count; i++)
    pairs[next[digit_of(digit, copy[i])]++] = copy[i];
  free(copy);
}

// A radix sort; qsort takes ten times as long. Pairs that fit the cache get a digit with about as
// many values as there are pairs, which leaves hashes nearly sorted.
void pairs_sort(Pair *pairs, size_t count) {
  if (count <= FEW_PAIRS) {
    insertion_sort(pairs, count);
    return;
  }
  Pair differing = {0, 0};
  for (size_t i = 1; i < count; i++) {
    differing.key |= pairs[i].key ^ pairs[0].key;
    differing.value |= pairs[i].value ^ pairs[0].value;
  }
  if (!differing.key && !differing.value)
    return;
  int bits = count > CACHED_PAIRS ? 8 : 64 - __builtin_clzll(count - 1),
      width = 64 - __builtin_clzll(differing.key ? differing.key : differing.value);
  Digit digit = {differing.key, MAX(0, width - bits), ((size_t)1 << MIN(bits, width)) - 1};
  size_t *next = NEW(size_t, 2 * (digit.mask + 1)), *ends = next + digit.mask + 1;
  for (size_t i = 0; i < count; i++)
    ends[digit_of(digit, pairs[i])]++;
  for (size_t value = 0, start = 0; value <= digit.mask; start = ends[value++]) {
    next[value] = start;
    ends[value] += start;
  }
  if (count > CACHED_PAIRS)
    distribute_in_place(pairs, digit, next, ends);
  else
    distribute_from_copy(pairs, count, digit, next);
  size_t unsorted = 0; // where the latest run of small groups starts
  for (size_t value = 0, start = 0; value <= digit.mask; start = ends[value++])
    if (ends[value] - start > FEW_PAIRS) {
      insertion_sort(pairs + unsorted, start - unsorted);
      pairs_sort(pairs + start, ends[value] - start);
      unsorted = ends[value];
    }
  insertion_sort(pairs + unsorted, count - unsorted);
  free(next);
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
