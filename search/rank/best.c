#include "search/rank/best.h"

#include "search/rank/versions.h"

enum { VERSION_PENALTY = 6 * POINTS_PER_NAT };

// Lists the places of the docs that are not demoted yet by a hash. True if two have the same.
static bool group_by(const Best *best, uint64_t (*hash)(const Index *, uint32_t), Pairs *groups) {
  groups->count = 0;
  RESERVE(*groups, best->list.count);
  for (size_t i = 0; i < best->list.count; i++)
    if (!(Ranked){best->list.items[i]}.is_demoted)
      PUSH(*groups, (Pair){hash(best->index, ranked_doc(best->list.items[i])), i});
  pairs_sort(groups->items, groups->count);
  for (size_t i = 1; i < groups->count; i++)
    if (groups->items[i].key == groups->items[i - 1].key)
      return true;
  return false;
}

// The list is in order, so each work's best version comes first. A new version can only raise the
// points at each place, which is why no doc that was turned away would be wanted later.
static void demote_versions(Best *best) {
  Pairs works = {0};
  bool has_versions = group_by(best, title_start_hash, &works) && group_by(best, work_hash, &works);
  for (size_t i = 1; has_versions && i < works.count; i++) {
    if (works.items[i].key != works.items[i - 1].key)
      continue;
    Ranked version = {best->list.items[works.items[i].value]};
    ranked_set_points(&version, MAX(ranked_points(version), VERSION_PENALTY) - VERSION_PENALTY);
    version.is_demoted = true;
    best->list.items[works.items[i].value] = version.pair;
  }
  if (has_versions)
    pairs_sort(best->list.items, best->list.count);
  free(works.items);
}

void best_settle(Best *best) {
  pairs_sort(best->list.items, best->list.count);
  if (best->demotes_versions && best->list.count > 1)
    demote_versions(best);
  best->list.count = MIN(best->list.count, best->wanted);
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
