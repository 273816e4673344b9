#include "search/match/doc_set.h"

#include "indexer/base/buffer.h"
#include "indexer/base/cpu.h"

// A group is the 64 blocks that one number of `used` stands for. Where many are in use, a plain
// loop over all of them is quicker than picking them out.
enum { BUSY_GROUP = 20, GROUPS_A_SURVEY = 64 };
enum { BATCH = 512 };

static size_t groups_of(const DocSet *set) {
  return bitset_blocks(bitset_blocks(set->end));
}

// The blocks in use of some groups. Flat loops over these take no branch that depends on the docs.
typedef struct {
  size_t next_group;
  uint32_t busy[GROUPS_A_SURVEY];                     // groups
  uint32_t blocks[GROUPS_A_SURVEY * BUSY_GROUP + 64]; // of the other groups
  size_t busy_count, block_count;
} Survey;

// Writes the numbers of the bits that are set, and up to four more that mean nothing.
ALWAYS_INLINE size_t list_bits(uint64_t bits, uint32_t base, uint32_t *numbers) {
  size_t count = (size_t)__builtin_popcountll(bits);
  do {
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++, bits &= bits - 1)
      *numbers++ = base + (uint32_t)__builtin_ctzll(bits | UINT64_C(1) << 63);
  } while (bits);
  return count;
}

ALWAYS_INLINE bool survey_next(Survey *survey, const DocSet *set) {
  size_t groups = groups_of(set), first = survey->next_group, busy = 0, sparse = 0, blocks = 0;
  survey->next_group = MIN(first + GROUPS_A_SURVEY, groups);
  uint32_t others[GROUPS_A_SURVEY];
  for (size_t group = first; group < survey->next_group; group++) {
    // The last group may be short.
    bool is_busy = (__builtin_popcountll(set->used[group]) >= BUSY_GROUP) & (group + 1 < groups);
    survey->busy[busy] = others[sparse] = (uint32_t)group;
    busy += is_busy;
    sparse += !is_busy & (set->used[group] != 0);
  }
  for (size_t i = 0; i < sparse; i++)
    blocks += list_bits(set->used[others[i]], others[i] * 64, survey->blocks + blocks);
  survey->busy_count = busy;
  survey->block_count = blocks;
  return first < groups;
}

// A bit for each of 64 blocks.
ALWAYS_INLINE uint64_t blocks_in_common(const uint64_t *a, const uint64_t *b) {
  uint64_t blocks = 0;
  for (size_t i = 0; i < 64; i++)
    blocks |= (uint64_t)((a[i] & b[i]) != 0) << i;
  return blocks;
}

static void mark_used(DocSet *set, size_t first_block, size_t last_block) {
  for (size_t group = first_block / 64; group <= last_block / 64; group++)
    set->used[group] |=
        (group == first_block / 64 ? UINT64_MAX << first_block % 64 : UINT64_MAX) &
        (group == last_block / 64 ? UINT64_MAX >> (63 - last_block % 64) : UINT64_MAX);
}

#define EACH_SURVEY(survey, set)                                                                   \
  Survey survey;                                                                                   \
  for ((survey).next_group = 0; survey_next(&(survey), set);)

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
  if (blocks)
    mark_used(&set, 0, blocks - 1);
  return set;
}

PER_CPU void doc_set_clear(DocSet *set) {
  uint64_t *bits = set->bits;
  EACH_SURVEY (survey, set) {
    for (size_t i = 0; i < survey.busy_count; i++)
#pragma GCC unroll 64
      for (size_t block = 0; block < 64; block++)
        bits[(size_t)survey.busy[i] * 64 + block] = 0;
    for (size_t i = 0; i < survey.block_count; i++)
      bits[survey.blocks[i]] = 0;
  }
  memset(set->used, 0, groups_of(set) * sizeof *set->used);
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

// Of a gap list, a byte at a time, since the length of a gap cannot be predicted.
typedef struct {
  uint32_t steps[BATCH];  // what each byte adds to the doc
  uint8_t is_last[BATCH]; // of its gap
  size_t count;
} GapBytes;

// A byte's place in its gap follows from the three before it, so this loop runs in vectors. Gaps
// that add up to more than `room`, as only a crafted file's can, are dropped.
ALWAYS_INLINE void read_gap_bytes(Text gaps, size_t start, uint64_t room, GapBytes *out) {
  enum { BEFORE = 3, LANES = 32 };
  uint8_t bytes[BEFORE + BATCH + LANES];
  size_t count = MIN(gaps.size - start, BATCH), before = MIN(start, BEFORE);
  memset(bytes, 0, BEFORE);
  memcpy(bytes + BEFORE - before, gaps.data + start - before, before + count);
  memset(bytes + BEFORE + count, 0, LANES);
  uint64_t sum = 0;
  for (size_t i = 0; i < (count + LANES - 1) / LANES * LANES; i++) {
    uint8_t second = bytes[i + 2] & 128, third = second & bytes[i + 1], fourth = third & bytes[i];
    uint8_t shift = (uint8_t)((second ? 7 : 0) + (third ? 7 : 0) + (fourth ? 7 : 0));
    uint8_t value = (uint8_t)((bytes[i + 3] & 127) + !second);
    out->steps[i] = (uint32_t)value << shift;
    out->is_last[i] = bytes[i + 3] < 128;
    sum += out->steps[i];
  }
  for (size_t kept = (count + LANES - 1) / LANES * LANES; sum > room; count = MIN(count, kept))
    sum -= out->steps[--kept];
  out->count = count;
}

PER_CPU void doc_set_add_gaps(DocSet *set, const DocSet *within, Text gaps) {
  enum { LINE = 64, AHEAD = 2 * BATCH };
  DocSet out = *set;
  const uint64_t *in = within->bits;
  bool takes_all = within->count == within->end, is_long = gaps.size > out.end / 128;
  uint32_t doc = UINT32_MAX; // the one before the first
  for (size_t start = 0, fetched = 0; start < gaps.size; start += BATCH) {
    for (; fetched < MIN(start + AHEAD, gaps.size); fetched += LINE)
      prefetch(gaps.data + fetched);
    GapBytes bytes;
    read_gap_bytes(gaps, start, out.end - (uint32_t)(doc + 1), &bytes);
    uint32_t picked[BATCH];
    size_t count = 0;
    if (takes_all)
#pragma GCC unroll 4
      for (size_t i = 0; i < bytes.count; i++) {
        picked[count] = doc += bytes.steps[i];
        count += bytes.is_last[i];
      }
    else
#pragma GCC unroll 4
      for (size_t i = 0; i < bytes.count; i++) {
        picked[count] = doc += bytes.steps[i];
        count += in[doc / 64] >> doc % 64 & bytes.is_last[i];
      }
    if (is_long && count > BATCH / 4) { // Most blocks in between have a member.
      for (size_t i = 0; i < count; i++)
        bitset_add(out.bits, picked[i]);
      mark_used(&out, picked[0] / 64, picked[count - 1] / 64);
    } else {
      for (size_t i = 0; i < count; i++)
        doc_set_add(&out, picked[i]);
    }
    if (bytes.count < BATCH)
      break;
  }
}

PER_CPU void doc_set_add_common(DocSet *set, const DocSet *within, const uint64_t *bits) {
  uint64_t *restrict out = set->bits;
  const uint64_t *in = within->bits;
  EACH_SURVEY (survey, within) {
    for (size_t i = 0; i < survey.busy_count; i++)
      for (size_t first = (size_t)survey.busy[i] * 64, block = 0; block < 64; block++)
        out[first + block] |= in[first + block] & bits[first + block];
    for (size_t i = 0; i < survey.block_count; i++)
      out[survey.blocks[i]] |= in[survey.blocks[i]] & bits[survey.blocks[i]];
  }
  bitset_unite(set->used, within->used, groups_of(set));
}

PER_CPU size_t doc_set_count(DocSet *set) {
  const uint64_t *bits = set->bits;
  uint64_t *used = set->used;
  size_t count = 0;
  EACH_SURVEY (survey, set) {
    for (size_t i = 0; i < survey.busy_count; i++) {
      const uint64_t *blocks = bits + (size_t)survey.busy[i] * 64;
#pragma GCC unroll 8
      for (size_t block = 0; block < 64; block++)
        count += (size_t)__builtin_popcountll(blocks[block]);
      used[survey.busy[i]] = blocks_in_common(blocks, blocks);
    }
    size_t empty = 0;
    for (size_t i = 0; i < survey.block_count; i++) {
      uint32_t block = survey.blocks[empty] = survey.blocks[i];
      count += (size_t)__builtin_popcountll(bits[block]);
      empty += !bits[block];
    }
    for (size_t i = 0; i < empty; i++)
      bitset_remove(used, survey.blocks[i]);
  }
  return set->count = count;
}

PER_CPU size_t doc_set_subtract(DocSet *set, const uint64_t *bits) {
  uint64_t *out = set->bits;
  EACH_SURVEY (survey, set) {
    for (size_t i = 0; i < survey.busy_count; i++)
      for (size_t first = (size_t)survey.busy[i] * 64, block = 0; block < 64; block++)
        out[first + block] &= ~bits[first + block];
    for (size_t i = 0; i < survey.block_count; i++)
      out[survey.blocks[i]] &= ~bits[survey.blocks[i]];
  }
  return doc_set_count(set);
}

bool doc_set_is_within(const DocSet *set, const uint64_t *bits) {
  EACH_BIT (block, set->used, (uint32_t)bitset_blocks(set->end))
    if (set->bits[block] & ~bits[block])
      return false;
  return true;
}

PER_CPU void doc_set_select(const DocSet *set, const uint64_t *with, const uint64_t *without,
                            size_t *next_group, Ids *docs) {
  const uint64_t *bits = set->bits;
  Survey survey;
  survey.next_group = *next_group;
  survey_next(&survey, set);
  *next_group = survey.next_group;
  uint32_t blocks[GROUPS_A_SURVEY * 64 + 4];
  size_t count = 0;
  for (size_t i = 0; i < survey.block_count; i++) {
    uint32_t block = blocks[count] = survey.blocks[i];
    count += (bits[block] & with[block]) != 0;
  }
  for (size_t i = 0; i < survey.busy_count; i++) {
    uint32_t first = survey.busy[i] * 64;
    count += list_bits(blocks_in_common(bits + first, with + first), first, blocks + count);
  }
  Ids out = *docs;
  for (size_t i = 0; i < count; i++) {
    uint32_t block = blocks[i];
    RESERVE(out, 64 + 4);
    out.count += list_bits(bits[block] & with[block] & (without ? ~without[block] : UINT64_MAX),
                           block * 64, out.items + out.count);
  }
  *docs = out;
}

PER_CPU size_t doc_set_list(const DocSet *set, uint32_t *next, uint32_t stop, uint32_t *docs,
                            size_t room) {
  uint32_t start = *next, blocks = (uint32_t)bitset_blocks(stop);
  size_t count = 0;
  for (uint32_t group = start / 4096; start < stop && group * 64 < blocks; group++)
    for (uint64_t used = set->used[group] &
                         (group == start / 4096 ? UINT64_MAX << start / 64 % 64 : UINT64_MAX);
         used; used &= used - 1) {
      uint32_t block = group * 64 + (uint32_t)__builtin_ctzll(used);
      uint64_t bits =
          set->bits[block] & (block == start / 64 ? UINT64_MAX << start % 64 : UINT64_MAX);
      if (block + 1 < blocks && count + (size_t)__builtin_popcountll(bits) + 4 <= room) {
        count += list_bits(bits, block * 64, docs + count);
        continue;
      }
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
