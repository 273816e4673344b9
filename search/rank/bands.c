#include "search/rank/bands.h"

#include "indexer/base/cpu.h"

Bands bands_start(const Index *index, const DocSet *docs, size_t wanted) {
  Bands bands = {index, docs, .tier = -1};
  for (size_t expected = docs->count / TIER_SHARE;
       bands.tier + 1 < TIER_COUNT && expected >= wanted; expected /= TIER_SHARE)
    bands.tier++;
  return bands;
}

bool bands_list(Bands *bands, size_t wanted, Ids *docs) {
  const Index *index = bands->index;
  const uint64_t *tier =
      bands->tier < 0 ? bands->docs->bits : index_tier(index, (size_t)bands->tier);
  size_t before = docs->count;
  while (bands->next_group < bitset_blocks(index->blocks) && docs->count - before < wanted) {
    size_t listed = docs->count;
    doc_set_select(bands->docs, tier, bands->done, &bands->next_group, docs);
    for (; listed < docs->count; listed++)
      prefetch(&index->traits[docs->items[listed]]);
  }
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
