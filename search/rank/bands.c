#include "search/rank/bands.h"

#include "indexer/base/cpu.h"

// From this many used blocks in a group, a plain loop over all 64 is quicker than picking them out.
enum { BUSY_GROUP = 12 };

Bands bands_start(const Index *index, const DocSet *docs, size_t wanted) {
  Bands bands = {index, docs, .tier = -1};
  for (size_t expected = docs->count / TIER_SHARE;
       bands.tier + 1 < TIER_COUNT && expected >= wanted; expected /= TIER_SHARE)
    bands.tier++;
  return bands;
}

ALWAYS_INLINE uint64_t blocks_in_common(const uint64_t *a, const uint64_t *b) {
  uint64_t blocks = 0;
  for (size_t i = 0; i < 64; i++)
    blocks |= (uint64_t)((a[i] & b[i]) != 0) << i;
  return blocks;
}

PER_CPU bool bands_list(Bands *bands, size_t wanted, Ids *docs) {
  const uint64_t *bits = bands->docs->bits, *done = bands->done,
                 *tier = bands->tier < 0 ? bits : index_tier(bands->index, (size_t)bands->tier);
  size_t before = docs->count, groups = bitset_blocks(bands->index->blocks), group;
  for (group = bands->next_group; group < groups && docs->count - before < wanted; group++) {
    uint64_t used = bands->docs->used[group];
    if (__builtin_popcountll(used) >= BUSY_GROUP && group + 1 < groups)
      used = blocks_in_common(bits + group * 64, tier + group * 64);
    for (; used; used &= used - 1) {
      size_t block = group * 64 + (size_t)__builtin_ctzll(used);
      RESERVE(*docs, 64);
      for (uint64_t members = bits[block] & tier[block] & (done ? ~done[block] : UINT64_MAX);
           members; members &= members - 1) {
        uint32_t doc = (uint32_t)(block * 64) + (uint32_t)__builtin_ctzll(members);
        prefetch(&bands->index->traits[doc]);
        docs->items[docs->count++] = doc;
      }
    }
  }
  bands->next_group = (uint32_t)group;
  return docs->count > before;
}

bool bands_descend(Bands *bands) {
  if (bands->tier < 0)
    return false;
  bands->done = index_tier(bands->index, (size_t)bands->tier--);
  bands->next_group = 0;
  return true;
}

uint32_t bands_most_importance(const Bands *bands) {
  return bands->done ? MAX(bands->index->tier_limits->least[bands->tier + 1], 1) - 1
                     : MAX_IMPORTANCE;
}
