#include "search/match/doc_set.h"

#include "indexer/base/buffer.h"
#include "indexer/base/cpu.h"

// A group is the 64 blocks that one number of `used` stands for. Where most are in use, a plain
// loop over all of them is quicker than picking them out.
enum { BUSY_GROUP = 24 };
enum { BATCH = 512 };

static size_t groups_of(const DocSet *set) {
  return bitset_blocks(bitset_blocks(set->end));
}

static inline bool is_busy(const DocSet *set, size_t group) {
  return __builtin_popcountll(set->used[group]) >= BUSY_GROUP && group + 1 < groups_of(set);
}

#define EACH_USED(block, set, group)                                                               \
  for (uint64_t left_ = (set)->used[group], block;                                                 \
       left_ && ((block) = (group)*64 + (uint64_t)__builtin_ctzll(left_), true);                   \
       left_ &= left_ - 1)

DocSet doc_set_new(uint32_t end) {
  size_t blocks = bitset_blocks(end);
  return (DocSet){NEW(uint64_t, blocks), NEW(uint64_t, bitset_blocks(blocks)), end, 0};
}

void doc_set_free(DocSet *set) {
  free(set->bits);
  free(set->used);
  *set = (DocSet){0};
}

DocSet doc_set_view(const uint64_t *bits, uint32_t end, size_t count) {
  size_t blocks = bitset_blocks(end);
  DocSet set = {(uint64_t *)bits, NEW(uint64_t, bitset_blocks(blocks)), end, count};
  memset(set.used, 0xFF, blocks / 64 * sizeof *set.used);
  if (blocks % 64)
    set.used[blocks / 64] = (UINT64_C(1) << blocks % 64) - 1;
  return set;
}

PER_CPU void doc_set_clear(DocSet *set) {
  for (size_t group = 0, groups = groups_of(set); group < groups; group++) {
    if (is_busy(set, group))
      memset(set->bits + group * 64, 0, 64 * sizeof *set->bits);
    else
      EACH_USED (block, set, group)
        set->bits[block] = 0;
    set->used[group] = 0;
  }
  set->count = 0;
}

// Picks first and adds then, so that the blocks of other docs are never written.
PER_CPU void doc_set_add_within(DocSet *set, const DocSet *within, const uint32_t *docs,
                                size_t count) {
  DocSet out = *set; // a copy, which the stores cannot alias
  const uint64_t *in = within->bits;
  for (size_t start = 0; start < count; start += BATCH) {
    uint32_t picked[BATCH];
    size_t size = 0;
    for (size_t i = start; i < MIN(count, start + BATCH) && docs[i] < out.end; i++) {
      picked[size] = docs[i];
      size += bitset_has(in, docs[i]);
    }
    for (size_t i = 0; i < size; i++)
      doc_set_add(&out, picked[i]);
  }
}

// Goes byte by byte, since the length of a gap cannot be predicted.
PER_CPU void doc_set_add_gaps(DocSet *set, const DocSet *within, Text gaps) {
  uint32_t doc = 0, shift = 0;
  for (Text bytes; (bytes = take_bytes(&gaps, BATCH)).size;) {
    uint32_t docs[BATCH];
    size_t count = 0;
    for (size_t i = 0; i < bytes.size; i++) {
      uint32_t byte = (uint8_t)bytes.data[i], is_last = byte < 128;
      docs[count] = doc += (byte & 127) << shift % 32;
      count += is_last;
      doc += is_last;
      shift = (shift + 7) & (is_last - 1);
    }
    doc_set_add_within(set, within, docs, count);
  }
}

PER_CPU void doc_set_add_common(DocSet *set, const DocSet *within, const uint64_t *bits) {
  uint64_t *restrict out = set->bits;
  const uint64_t *in = within->bits;
  for (size_t group = 0, groups = groups_of(set); group < groups; group++) {
    if (is_busy(within, group))
      for (size_t block = group * 64; block < group * 64 + 64; block++)
        out[block] |= in[block] & bits[block];
    else
      EACH_USED (block, within, group)
        out[block] |= in[block] & bits[block];
    set->used[group] |= within->used[group];
  }
}

PER_CPU size_t doc_set_count(DocSet *set) {
  size_t count = 0;
  for (size_t group = 0, groups = groups_of(set); group < groups; group++) {
    uint64_t used = 0;
    if (is_busy(set, group)) {
      const uint64_t *blocks = set->bits + group * 64;
#pragma GCC unroll 8
      for (size_t i = 0; i < 64; i++)
        count += (size_t)__builtin_popcountll(blocks[i]);
      for (size_t i = 0; i < 64; i++)
        used |= (uint64_t)(blocks[i] != 0) << i;
    } else {
      EACH_USED (block, set, group) {
        count += (size_t)__builtin_popcountll(set->bits[block]);
        used |= (uint64_t)(set->bits[block] != 0) << block % 64;
      }
    }
    set->used[group] = used;
  }
  return set->count = count;
}

size_t doc_set_subtract(DocSet *set, const uint64_t *bits) {
  for (size_t group = 0, groups = groups_of(set); group < groups; group++)
    EACH_USED (block, set, group)
      set->bits[block] &= ~bits[block];
  return doc_set_count(set);
}

bool doc_set_is_within(const DocSet *set, const uint64_t *bits) {
  for (size_t group = 0, groups = groups_of(set); group < groups; group++)
    EACH_USED (block, set, group)
      if (set->bits[block] & ~bits[block])
        return false;
  return true;
}

PER_CPU size_t doc_set_list(const DocSet *set, uint32_t *next, uint32_t stop, uint32_t *docs,
                            size_t room) {
  uint32_t start = *next, blocks = (uint32_t)bitset_blocks(stop);
  size_t count = 0;
  for (uint32_t block = bitset_next(set->used, start / 64, blocks); block < blocks;
       block = bitset_next(set->used, block + 1, blocks)) {
    uint64_t bits =
        set->bits[block] & (block == start / 64 ? UINT64_MAX << start % 64 : UINT64_MAX);
    for (; bits; bits &= bits - 1) {
      uint32_t doc = block * 64 + (uint32_t)__builtin_ctzll(bits);
      if (count == room || doc >= stop) {
        *next = MIN(doc, stop);
        return count;
      }
      docs[count++] = doc;
    }
  }
  *next = MAX(start, stop);
  return count;
}

uint32_t doc_set_next(const DocSet *set, uint32_t start, uint32_t stop) {
  doc_set_list(set, &start, stop, NULL, 0);
  return MIN(start, stop);
}
