#include "search/rank/scan.h"

// Docs are sorted by their bounds into buckets of so many points. The last takes all the rest.
enum { BUCKET_POINTS = 8, BUCKETS = 48, STEP = 32 };

static Score score_started(Scan *scan, uint32_t needed) {
  uint32_t own = pool_points(&scan->pool, scan->resources->index->traits[scan->scorer.check.doc]);
  Score score = score_doc(&scan->scorer, MAX(needed, own) - own);
  score.points += own;
  return score;
}

Score scan_score(Scan *scan, uint32_t doc) {
  row_check_start(&scan->scorer.check, doc);
  return score_started(scan, 0);
}

// Goes in steps, so that few rows are fetched that the best so far have ruled out.
static void offer_docs(Scan *scan, const Ids *docs, bool only_as_typed, Best *best) {
  for (size_t next = 0, step = STEP / 2; next < docs->count; step = MIN(step * 2, DOC_BATCH)) {
    uint32_t hopeful[DOC_BATCH];
    size_t count = 0;
    for (; next < docs->count && count < step; next++)
      if (scan_bound(scan, docs->items[next]) >= best->needed)
        hopeful[count++] = docs->items[next];
    for (size_t i = 0; i < count; i++) {
      if (scan_bound(scan, hopeful[i]) < best->needed || !doc_set_has(scan->docs, hopeful[i]))
        continue;
      row_check_start_among(&scan->scorer.check, hopeful, i, count);
      Score score = score_started(scan, best->needed);
      if (score.points >= best->needed && (score.is_as_typed || !only_as_typed))
        best_offer(best, ranked_of(best->index, hopeful[i], score.points));
    }
  }
}

// Roughly, from the highest bound down: good hits that come early rule out the rest.
static Ids sort_by_bound(const Scan *scan, const Ids *docs) {
  Ids sorted = {0};
  RESERVE(sorted, docs->count * 2);
  uint32_t *buckets = sorted.items + docs->count, starts[BUCKETS + 1] = {0}, highest = 0;
  for (size_t i = 0; i < docs->count; i++) {
    buckets[i] = scan_bound(scan, docs->items[i]);
    highest = MAX(highest, buckets[i]);
  }
  for (size_t i = 0; i < docs->count; i++) {
    buckets[i] = MIN((highest - buckets[i]) / BUCKET_POINTS, BUCKETS - 1);
    starts[buckets[i] + 1]++;
  }
  for (size_t bucket = 1; bucket < BUCKETS; bucket++)
    starts[bucket] += starts[bucket - 1];
  for (; sorted.count < docs->count; sorted.count++)
    sorted.items[starts[buckets[sorted.count]]++] = docs->items[sorted.count];
  return sorted;
}

static void offer_best_first(Scan *scan, const Ids *docs, bool only_as_typed, Best *best) {
  Ids sorted = docs->count > best->wanted ? sort_by_bound(scan, docs) : (Ids){0};
  offer_docs(scan, sorted.count ? &sorted : docs, only_as_typed, best);
  free(sorted.items);
}

void scan_list(Scan *scan, const Ids *docs, bool only_as_typed, Best *best) {
  offer_best_first(scan, docs, only_as_typed, best);
  best_settle(best);
}

bool scan_matches(Scan *scan, bool only_as_typed, Best *best) {
  enum { DOCS_A_PIECE = 4096 };
  scan_list(scan, &scan->pool.listed, only_as_typed, best);
  Bands bands = scan->pool.rest;
  Ids docs = {0};
  bool good = true;
  while (good && bands_descend(&bands) &&
         score_limit(&scan->scorer) + bands_most_importance(&bands) >= best->needed) {
    for (docs.count = 0; good && bands_list(&bands, DOCS_A_PIECE, &docs); docs.count = 0) {
      offer_docs(scan, &docs, only_as_typed, best);
      good = docs.count < DOCS_A_PIECE || has_time(scan->resources);
    }
    if (best->list.count > best->wanted)
      best_settle(best);
  }
  if (best->list.count != best->wanted)
    best_settle(best);
  free(docs.items);
  return good;
}
