#include "search/rank/best.h"

#include "indexer/base/bitset.h"
#include "indexer/format/person.h"
#include "search/rank/versions.h"

enum { VERSION_PENALTY = 6 * POINTS_PER_NAT };

// The places of the docs that are not demoted yet, by a hash of the start of their titles.
static Pairs list_by_title(const Best *best) {
  enum { AHEAD = 8, FAR_AHEAD = 16 };
  const List *rows = &best->index->rows;
  const Pair *docs = best->list.items;
  Pairs places = {0};
  RESERVE(places, best->list.count);
  for (size_t i = 0; i < best->list.count; i++) {
    if (i + FAR_AHEAD < best->list.count) {
      prefetch(&rows->ends[ranked_doc(docs[i + FAR_AHEAD])]);
      prefetch(list_at(rows, ranked_doc(docs[i + AHEAD])).data);
    }
    if (!(Ranked){docs[i]}.is_demoted)
      PUSH(places, (Pair){title_start_hash(best->index, ranked_doc(docs[i])), i});
  }
  return places;
}

// Drops most of the pairs whose key no other has, which takes less time than sorting them.
static void keep_possible_repeats(Pairs *pairs) {
  enum { BITS_A_PAIR = 32 };
  size_t bits = pairs->count * BITS_A_PAIR, blocks = bitset_blocks(bits), kept = 0;
  uint64_t *seen = NEW(uint64_t, blocks * 2), *repeated = seen + blocks;
  EACH (pair, *pairs) {
    uint32_t bit = (uint32_t)((pair->key & UINT32_MAX) * bits >> 32);
    bitset_add(bitset_has(seen, bit) ? repeated : seen, bit);
  }
  EACH (pair, *pairs)
    if (bitset_has(repeated, (uint32_t)((pair->key & UINT32_MAX) * bits >> 32)))
      pairs->items[kept++] = *pair;
  pairs->count = kept;
  free(seen);
}

// Sorts the pairs from `sorted` on, and merges them with the earlier ones.
static void merge_in(Pairs *list, size_t sorted) {
  size_t added = list->count - sorted;
  pairs_sort(list->items + sorted, added);
  if (!sorted || !added)
    return;
  RESERVE(*list, added);
  Pair *items = list->items,
       *late = memcpy(items + list->count, items + sorted, added * sizeof *items);
  while (added) {
    bool takes_early =
        sorted && ranked_is_before((Ranked){late[added - 1]}, (Ranked){items[sorted - 1]});
    items[sorted + added - 1] = *(takes_early ? &items[sorted - 1] : &late[added - 1]);
    sorted -= takes_early;
    added -= !takes_early;
  }
}

static void hash_works(const Best *best, Pairs *works) {
  enum { ENDS_AHEAD = 16, NAMES_AHEAD = 8 };
  const Index *index = best->index;
  const Pair *docs = best->list.items;
  for (Pair *work = works->items, *end = work + works->count; work < end; work++) {
    if (end - work > ENDS_AHEAD) {
      Text people = index_row(index, ranked_doc(docs[work[ENDS_AHEAD].value])).people;
      prefetch(&index->people.ends[take_person(&people) & ~PERSON_FLAGS]);
      people = index_row(index, ranked_doc(docs[work[NAMES_AHEAD].value])).people;
      people_prefetch(index, text_head(people, sizeof(uint32_t)));
    }
    work->key = work_hash(index, ranked_doc(docs[work->value]));
  }
}

// The list is in order, so each work's best version comes first. A new version can only raise the
// points at each place, which is why no doc that was turned away would be wanted later.
static void demote_versions(Best *best) {
  Pairs *list = &best->list, works = list_by_title(best), demoted = {0};
  keep_possible_repeats(&works);
  hash_works(best, &works);
  pairs_sort(works.items, works.count);
  const Pair moved = {UINT64_MAX, UINT64_MAX};
  for (size_t i = 1; i < works.count; i++) {
    if (works.items[i].key != works.items[i - 1].key)
      continue;
    Ranked version = {list->items[works.items[i].value]};
    ranked_set_points(&version, MAX(ranked_points(version), VERSION_PENALTY) - VERSION_PENALTY);
    version.is_demoted = true;
    PUSH(demoted, version.pair);
    list->items[works.items[i].value] = moved;
  }
  if (demoted.count) {
    size_t kept = 0;
    EACH (pair, *list)
      if (ranked_is_before((Ranked){*pair}, (Ranked){moved}))
        list->items[kept++] = *pair;
    memcpy(list->items + kept, demoted.items, demoted.count * sizeof *demoted.items);
    merge_in(list, kept);
  }
  free(demoted.items);
  free(works.items);
}

void best_settle(Best *best) {
  if (best->settled == best->list.count)
    return;
  merge_in(&best->list, best->settled);
  if (best->demotes_versions && best->list.count > 1)
    demote_versions(best);
  best->settled = best->list.count = MIN(best->list.count, best->wanted);
  if (best->list.count && best->list.count == best->wanted)
    best->needed = ranked_points((Ranked){LAST(best->list)});
}

void best_offer(Best *best, Ranked ranked) {
  if (best->list.count >= best->wanted &&
      !ranked_is_before(ranked, (Ranked){best->list.items[best->wanted - 1]}))
    return;
  PUSH(best->list, ranked.pair);
  if (best->list.count == best->wanted || best->list.count > best->wanted + best->wanted / 2)
    best_settle(best);
}
