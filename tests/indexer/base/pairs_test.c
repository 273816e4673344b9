#include "indexer/base/pairs.h"
#include "support/unit.h"

static int compare_pairs(const void *first, const void *second) {
  const Pair *a = first, *b = second;
  return a->key != b->key ? COMPARE(a->key, b->key) : COMPARE(a->value, b->value);
}

Test(pairs, sorting_agrees_with_qsort) {
  const uint64_t masks[] = {0, 3, 0xFF00, 0xFFFFF, UINT64_C(0xF) << 60, UINT64_MAX};
  uint64_t seed = 1;
  for (size_t mask = 0; mask < COUNT(masks); mask++)
    for (size_t count = 0; count < 90000; count = count * 3 + 1) {
      Pair *pairs = NEW(Pair, count + 1), *expected = NEW(Pair, count + 1);
      for (size_t i = 0; i < count; i++) {
        pairs[i].key = random_next(&seed) & masks[mask];
        pairs[i].value = random_next(&seed) & masks[i % COUNT(masks)];
        expected[i] = pairs[i];
      }
      pairs_sort(pairs, count);
      qsort(expected, count, sizeof *expected, compare_pairs);
      cr_expect_eq(memcmp(pairs, expected, count * sizeof *pairs), 0, "%zu pairs, mask %zu", count,
                   mask);
      free(pairs);
      free(expected);
    }
}

Test(pairs, bounds_and_runs) {
  const Pair pairs[] = {{1, 0}, {4, 0}, {4, 1}, {9, 0}};
  cr_expect_eq(pairs_lower_bound(pairs, COUNT(pairs), 2), 1);
  cr_expect_eq(pairs_lower_bound(pairs, COUNT(pairs), 10), 4);
  cr_expect_eq(pairs_run(pairs, COUNT(pairs), 1), 2);
  cr_expect_eq(pairs_run(pairs, COUNT(pairs), 3), 1);
}
