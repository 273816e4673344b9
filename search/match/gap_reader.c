#include "search/match/gap_reader.h"

#include "indexer/base/wide.h"

enum { BYTES_BEFORE = 3, LINE = 64 };

#ifdef WIDE
enum { LANES = 16 };

WIDE static inline __m512i running_sums(__m512i steps) {
  const __m512i zero = _mm512_setzero_si512();
  steps = _mm512_add_epi32(steps, _mm512_alignr_epi32(steps, zero, LANES - 1));
  steps = _mm512_add_epi32(steps, _mm512_alignr_epi32(steps, zero, LANES - 2));
  steps = _mm512_add_epi32(steps, _mm512_alignr_epi32(steps, zero, LANES - 4));
  return _mm512_add_epi32(steps, _mm512_alignr_epi32(steps, zero, LANES - 8));
}

// Drops most docs whose block is not in use, by the bits of `used` from the doc `first` on that fit
// one register. That is much quicker than gathering a block for each.
WIDE static inline __mmask16 may_be_used(const DocSet *set, uint32_t first, __m512i docs,
                                         __mmask16 kept) {
  enum { DOCS_A_LANE = 32 * 64 };
  uint32_t lane = MIN(first, set->end) / DOCS_A_LANE;
  __m512i window = _mm512_loadu_si512((const char *)set->used + lane * sizeof lane),
          places = _mm512_sub_epi32(_mm512_srli_epi32(docs, 11), _mm512_set1_epi32((int)lane));
  __m512i used = _mm512_mask_permutexvar_epi32(
      _mm512_set1_epi32(-1), _mm512_cmplt_epu32_mask(places, _mm512_set1_epi32(LANES)), places,
      window);
  return _mm512_mask_test_epi32_mask(kept, _mm512_rorv_epi32(used, _mm512_srli_epi32(docs, 6)),
                                     _mm512_set1_epi32(1));
}

WIDE static inline size_t keep_members(const DocSet *set, uint32_t *docs, size_t count) {
  size_t kept = 0;
  for (size_t at = 0; at < count; at += LANES) {
    __mmask16 present = (__mmask16)_bzhi_u32(UINT16_MAX, (unsigned)MIN(count - at, LANES));
    __m512i some = _mm512_maskz_loadu_epi32(present, docs + at),
            halves = _mm512_mask_i32gather_epi32(_mm512_setzero_si512(), present,
                                                 _mm512_srli_epi32(some, 5), set->bits,
                                                 sizeof(uint32_t));
    __mmask16 members =
        _mm512_test_epi32_mask(_mm512_rorv_epi32(halves, some), _mm512_set1_epi32(1));
    _mm512_storeu_si512(docs + kept, _mm512_maskz_compress_epi32(members, some));
    kept += (size_t)__builtin_popcount(members);
  }
  return kept;
}

WIDE static size_t wide_read(GapReader *reader, size_t size, uint32_t *docs) {
  const uint8_t *bytes = (const uint8_t *)reader->gaps.data + reader->done;
  const DocSet within = *reader->within;
  const __m512i one = _mm512_set1_epi32(1), end = _mm512_set1_epi32((int)within.end);
  bool takes_all = within.count == within.end;
  __m512i last = _mm512_set1_epi32((int)(reader->sum - 1));
  unsigned goes_on = 0; // a bit for each of the bytes before, and then for each of these
  for (size_t back = 1; back <= MIN(reader->done, BYTES_BEFORE); back++)
    goes_on |= (unsigned)(*(bytes - back) >> 7) << (BYTES_BEFORE - back);
  size_t count = 0;
  for (size_t at = 0; at < size; at += LANES, goes_on >>= LANES) {
    __mmask16 present = (__mmask16)_bzhi_u32(UINT16_MAX, (unsigned)MIN(size - at, LANES));
    __m128i some = _mm_maskz_loadu_epi8(present, bytes + at);
    goes_on |= (unsigned)_mm_movemask_epi8(some) << BYTES_BEFORE;
    unsigned second = goes_on >> 2, third = second & goes_on >> 1, fourth = third & goes_on;
    __m512i steps = _mm512_cvtepu8_epi32(_mm_and_si128(some, _mm_set1_epi8(127)));
    steps = _mm512_mask_slli_epi32(_mm512_add_epi32(steps, one), (__mmask16)second, steps, 7);
    steps = _mm512_mask_slli_epi32(steps, (__mmask16)third, steps, 7);
    steps = running_sums(_mm512_mask_slli_epi32(steps, (__mmask16)fourth, steps, 7));
    uint32_t first = (uint32_t)_mm512_cvtsi512_si32(last) + 1;
    __m512i found = _mm512_add_epi32(last, steps);
    last = _mm512_add_epi32(last, _mm512_permutexvar_epi32(_mm512_set1_epi32(LANES - 1), steps));
    __mmask16 kept =
        _mm512_mask_cmplt_epu32_mask((__mmask16)(present & ~(goes_on >> BYTES_BEFORE)), found, end);
    if (!takes_all)
      kept = may_be_used(&within, first, found, kept);
    _mm512_storeu_si512(docs + count, _mm512_maskz_compress_epi32(kept, found));
    count += (size_t)__builtin_popcount(kept);
  }
  reader->sum = (uint32_t)_mm512_cvtsi512_si32(last) + 1;
  return takes_all ? count : keep_members(&within, docs, count);
}
#endif

PER_CPU static size_t plain_read(GapReader *reader, size_t size, uint32_t *docs) {
  enum { RUN = 32 }; // A loop over whole runs needs no scalar end.
  uint8_t bytes[BYTES_BEFORE + GAP_BYTES_A_READ + RUN], is_last[GAP_BYTES_A_READ];
  uint32_t steps[GAP_BYTES_A_READ];
  size_t before = MIN(reader->done, BYTES_BEFORE), count = 0;
  memset(bytes, 0, BYTES_BEFORE);
  memcpy(bytes + BYTES_BEFORE - before, reader->gaps.data + reader->done - before, before + size);
  memset(bytes + BYTES_BEFORE + size, 0, RUN);
  for (size_t i = 0; i < (size + RUN - 1) / RUN * RUN; i++) {
    uint8_t second = bytes[i + 2] & 128, third = second & bytes[i + 1], fourth = third & bytes[i];
    uint8_t shift = (uint8_t)((second ? 7 : 0) + (third ? 7 : 0) + (fourth ? 7 : 0));
    steps[i] = (uint32_t)(uint8_t)((bytes[i + 3] & 127) + !second) << shift;
    is_last[i] = bytes[i + 3] < 128;
  }
  uint32_t doc = reader->sum - 1, end = reader->within->end;
  const uint64_t *within = reader->within->count == end ? NULL : reader->within->bits;
  // NOLINTBEGIN(clang-analyzer-core.uninitialized.Assign): the loop above has set more than these.
#pragma GCC unroll 4
  for (size_t i = 0; i < size; i++) {
    docs[count] = doc += steps[i];
    count += is_last[i];
  }
  // NOLINTEND(clang-analyzer-core.uninitialized.Assign)
  reader->sum = doc + 1;
  size_t kept = 0;
#pragma GCC unroll 4
  for (size_t i = 0; i < count; i++) {
    doc = docs[kept] = docs[i];
    if (doc >= end) // Only a crafted list has such.
      break;
    kept += !within || bitset_has(within, doc);
  }
  return kept;
}

size_t gaps_read(GapReader *reader, uint32_t docs[GAP_READ_ROOM]) {
  Text gaps = reader->gaps;
  size_t size = MIN(gaps.size - reader->done, GAP_BYTES_A_READ),
         ahead = (size_t)2 * GAP_BYTES_A_READ;
  for (size_t at = reader->done ? reader->done + ahead : 0;
       at < MIN(reader->done + size + ahead, gaps.size); at += LINE)
    prefetch(gaps.data + at);
  size_t count = WIDE_OR_PLAIN(read)(reader, size, docs);
  reader->done += size;
  return count;
}
