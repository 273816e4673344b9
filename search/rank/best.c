#include "search/rank/best.h"

#include "search/rank/versions.h"

enum { VERSION_PENALTY = 6 * POINTS_PER_NAT };

// The list is in order, so each work's best version comes first. A new version can only raise the
// points at each place, which is why no doc that was turned away would be wanted later.
static void demote_versions(Best *best) {
  Pairs works = {0};
  RESERVE(works, best->list.count);
  for (size_t i = 0; i < best->list.count; i++)
    if (!(Ranked){best->list.items[i]}.is_demoted)
      PUSH(works, (Pair){work_hash(best->index, ranked_doc(best->list.items[i])), i});
  pairs_sort(works.items, works.count);
  bool has_changed = false;
  for (size_t i = 1; i < works.count; i++) {
    if (works.items[i].key != works.items[i - 1].key)
      continue;
    Ranked version = {best->list.items[works.items[i].value]};
    ranked_set_points(&version, MAX(ranked_points(version), VERSION_PENALTY) - VERSION_PENALTY);
    version.is_demoted = has_changed = true;
    best->list.items[works.items[i].value] = version.pair;
  }
  if (has_changed)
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
