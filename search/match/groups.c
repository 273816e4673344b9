#include "search/match/groups.h"

#include "indexer/base/wide.h"

#ifdef WIDE
enum { LANES = 8 };

WIDE static void wide_clear(uint64_t *blocks) {
#pragma GCC unroll 8
  for (size_t i = 0; i < GROUP_BLOCKS; i += LANES)
    _mm512_storeu_si512(blocks + i, _mm512_setzero_si512());
}

WIDE static void wide_add_common(uint64_t *blocks, const uint64_t *a, const uint64_t *b) {
#pragma GCC unroll 8
  for (size_t i = 0; i < GROUP_BLOCKS; i += LANES)
    _mm512_storeu_si512(blocks + i, _mm512_loadu_si512(blocks + i) |
                                        (_mm512_loadu_si512(a + i) & _mm512_loadu_si512(b + i)));
}

WIDE static uint64_t wide_in_common(const uint64_t *a, const uint64_t *b) {
  uint64_t found = 0;
#pragma GCC unroll 8
  for (size_t i = 0; i < GROUP_BLOCKS; i += LANES)
    found |= (uint64_t)_mm512_test_epi64_mask(_mm512_loadu_si512(a + i), _mm512_loadu_si512(b + i))
             << i;
  return found;
}

WIDE static uint64_t wide_at_least(const uint64_t *blocks, unsigned members) {
  uint64_t found = 0;
#pragma GCC unroll 8
  for (size_t i = 0; i < GROUP_BLOCKS; i += LANES)
    found |= (uint64_t)_mm512_cmpge_epu64_mask(_mm512_popcnt_epi64(_mm512_loadu_si512(blocks + i)),
                                               _mm512_set1_epi64(members))
             << i;
  return found;
}

WIDE static uint64_t wide_count(const uint64_t *blocks, size_t *count) {
  uint64_t found = 0;
  __m512i sums = _mm512_setzero_si512();
#pragma GCC unroll 8
  for (size_t i = 0; i < GROUP_BLOCKS; i += LANES) {
    __m512i some = _mm512_loadu_si512(blocks + i);
    sums = _mm512_add_epi64(sums, _mm512_popcnt_epi64(some));
    found |= (uint64_t)_mm512_test_epi64_mask(some, some) << i;
  }
  *count += (size_t)_mm512_reduce_add_epi64(sums);
  return found;
}
#endif

PER_CPU static void plain_clear(uint64_t *blocks) {
#pragma GCC unroll 64
  for (size_t i = 0; i < GROUP_BLOCKS; i++)
    blocks[i] = 0;
}

PER_CPU static void plain_add_common(uint64_t *restrict blocks, const uint64_t *a,
                                     const uint64_t *b) {
  for (size_t i = 0; i < GROUP_BLOCKS; i++)
    blocks[i] |= a[i] & b[i];
}

PER_CPU static uint64_t plain_in_common(const uint64_t *a, const uint64_t *b) {
  uint64_t found = 0;
  for (size_t i = 0; i < GROUP_BLOCKS; i++)
    found |= (uint64_t)((a[i] & b[i]) != 0) << i;
  return found;
}

PER_CPU static uint64_t plain_at_least(const uint64_t *blocks, unsigned members) {
  uint64_t found = 0;
  for (size_t i = 0; i < GROUP_BLOCKS; i++)
    found |= (uint64_t)((unsigned)__builtin_popcountll(blocks[i]) >= members) << i;
  return found;
}

PER_CPU static uint64_t plain_count(const uint64_t *blocks, size_t *count) {
  size_t sum = 0;
#pragma GCC unroll 8
  for (size_t i = 0; i < GROUP_BLOCKS; i++)
    sum += (size_t)__builtin_popcountll(blocks[i]);
  *count += sum;
  return plain_in_common(blocks, blocks);
}

void group_clear(uint64_t *blocks) {
  WIDE_OR_PLAIN(clear)(blocks);
}

void group_add_common(uint64_t *blocks, const uint64_t *a, const uint64_t *b) {
  WIDE_OR_PLAIN(add_common)(blocks, a, b);
}

uint64_t group_in_common(const uint64_t *a, const uint64_t *b) {
  return WIDE_OR_PLAIN(in_common)(a, b);
}

uint64_t group_at_least(const uint64_t *blocks, unsigned members) {
  return WIDE_OR_PLAIN(at_least)(blocks, members);
}

uint64_t group_count(const uint64_t *blocks, size_t *count) {
  return WIDE_OR_PLAIN(count)(blocks, count);
}
