#include "search/match/doc_set.h"

#include "indexer/base/wide.h"
#include "search/match/gap_reader.h"
#include "search/match/groups.h"

enum { BATCH = 512 };

static size_t groups_of(const DocSet *set) {
  return bitset_blocks(bitset_blocks(set->end));
}

// A survey reads `used` in whole groups too, and a GapReader a cache line from any place.
static size_t used_size(uint32_t end) {
  return bitset_blocks(bitset_blocks(bitset_blocks(end))) * GROUP_BLOCKS + 8;
}

// From so many blocks in use, a loop over all of a group is quicker than picking them out.
enum { BUSY_GROUP = 20, BUSY_WIDE_GROUP = 8 };

// The blocks in use of 64 groups. Flat loops over these take no branch that depends on the docs.
typedef struct {
  size_t next_group;
  uint32_t busy[64 + 4];                           // groups
  uint32_t blocks[64 * BUSY_GROUP + GROUP_BLOCKS]; // of the other groups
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
  size_t groups = groups_of(set), first = survey->next_group, blocks = 0;
  if (first >= groups)
    return false;
  survey->next_group += 64;
  const uint64_t *used = set->used + first;
  uint64_t any = group_in_common(used, used),
           busy = any ? group_at_least(used, uses_wide_vectors ? BUSY_WIDE_GROUP : BUSY_GROUP) : 0;
  if (survey->next_group >= groups) // The last group may be short.
    busy &= ~(UINT64_C(1) << (groups - 1) % 64);
  for (uint64_t sparse = any & ~busy; sparse; sparse &= sparse - 1) {
    size_t group = first + (size_t)__builtin_ctzll(sparse);
    blocks += list_bits(set->used[group], (uint32_t)group * GROUP_BLOCKS, survey->blocks + blocks);
  }
  survey->busy_count = list_bits(busy, (uint32_t)first, survey->busy);
  survey->block_count = blocks;
  return true;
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

// The bits follow `used` in one allocation, and start at a cache line.
DocSet doc_set_new(uint32_t end) {
  enum { LINE = 64 };
  uint64_t *used = NEW(uint64_t, used_size(end) + LINE / sizeof *used + bitset_blocks(end));
  return (DocSet){used + used_size(end) + -(uintptr_t)used % LINE / sizeof *used, used, end, 0};
}

void doc_set_free(DocSet *set) {
  free(set->used);
  *set = (DocSet){0};
}

DocSet doc_set_view(const uint64_t *bits, uint32_t end, size_t count) {
  size_t blocks = bitset_blocks(end);
  DocSet set = {(uint64_t *)bits, NEW(uint64_t, used_size(end)), end, count};
  if (blocks)
    mark_used(&set, 0, blocks - 1);
  return set;
}

PER_CPU void doc_set_clear(DocSet *set) {
  uint64_t *bits = set->bits;
  EACH_SURVEY (survey, set) {
    for (size_t i = 0; i < survey.busy_count; i++)
      group_clear(bits + (size_t)survey.busy[i] * GROUP_BLOCKS);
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
      size += bitset_has(in, docs[i]) ? 1 : 0;
    }
    for (size_t i = 0; i < size; i++)
      doc_set_add(&out, picked[i]);
  }
}

PER_CPU void doc_set_add_gaps(DocSet *set, const DocSet *within, Text gaps) {
  DocSet out = *set;
  GapReader reader = {gaps, within};
  while (reader.done < gaps.size) {
    uint32_t docs[GAP_READ_ROOM];
    size_t count = gaps_read(&reader, docs);
    // Docs that fill their groups need not be noted in `used` one by one.
    bool are_close = count > BUSY_GROUP &&
                     (docs[count - 1] - docs[0]) / (64 * GROUP_BLOCKS) * BUSY_GROUP < count;
    if (are_close)
      mark_used(&out, docs[0] / 64, docs[count - 1] / 64);
#pragma GCC unroll 4
    for (size_t i = 0; are_close && i < count; i++)
      bitset_add(out.bits, docs[i]);
    for (size_t i = 0; !are_close && i < count; i++)
      doc_set_add(&out, docs[i]);
  }
}

PER_CPU void doc_set_add_common(DocSet *set, const DocSet *within, const uint64_t *bits) {
  uint64_t *out = set->bits;
  const uint64_t *in = within->bits;
  EACH_SURVEY (survey, within) {
    for (size_t i = 0; i < survey.busy_count; i++) {
      size_t first = (size_t)survey.busy[i] * GROUP_BLOCKS;
      group_add_common(out + first, in + first, bits + first);
    }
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
    for (size_t i = 0; i < survey.busy_count; i++)
      used[survey.busy[i]] = group_count(bits + (size_t)survey.busy[i] * GROUP_BLOCKS, &count);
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

// Lists the first member of every block, then the second, and so on, which takes no branch that
// depends on how many each has. It uses up the arrays.
ALWAYS_INLINE void list_members(uint32_t *blocks, uint64_t *members, size_t count, Ids *docs) {
  while (count) {
    RESERVE(*docs, count);
    uint32_t *listed = docs->items + docs->count;
    docs->count += count;
    size_t left = 0;
    for (size_t i = 0; i < count; i++) {
      uint64_t bits = members[i];
      listed[i] = (blocks[left] = blocks[i]) * 64 + (uint32_t)__builtin_ctzll(bits);
      left += (members[left] = bits & (bits - 1)) != 0;
    }
    count = left;
  }
}

PER_CPU void doc_set_select(const DocSet *set, const uint64_t *with, const uint64_t *without,
                            size_t *next_group, Ids *docs) {
  const uint64_t *bits = set->bits;
  Survey survey;
  survey.next_group = *next_group;
  if (!survey_next(&survey, set))
    return;
  *next_group = survey.next_group;
  uint32_t blocks[64 * GROUP_BLOCKS + 4];
  uint64_t members[64 * GROUP_BLOCKS];
  size_t count = survey.block_count, kept = 0;
  memcpy(blocks, survey.blocks, count * sizeof *blocks);
  for (size_t i = 0; i < survey.busy_count; i++) {
    uint32_t first = survey.busy[i] * GROUP_BLOCKS;
    count += list_bits(group_in_common(bits + first, with + first), first, blocks + count);
  }
  for (size_t i = 0; i < count; i++) {
    uint32_t block = blocks[kept] = blocks[i];
    members[kept] = bits[block] & with[block] & (without ? ~without[block] : UINT64_MAX);
    kept += members[kept] != 0;
  }
  list_members(blocks, members, kept, docs);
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
