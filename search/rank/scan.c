#include "search/rank/scan.h"

// Docs are sorted by their bounds into buckets of so many points. The last takes all the rest.
enum { BUCKET_POINTS = 8, BUCKETS = 48, FIRST_STEP = 16 };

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

// A doc, and the most points that it can have.
typedef struct {
  uint32_t doc, bound;
} Hopeful;

typedef VECTOR(Hopeful) Hopefuls;

// Keeps the docs that could have the points needed, without reading any row. It takes no branch
// that depends on a doc.
PER_CPU static Hopefuls find_hopefuls(const Scan *scan, const Ids *docs, bool only_as_typed,
                                      uint32_t needed) {
  Hopefuls hopefuls = {0};
  RESERVE(hopefuls, docs->count * 2); // The rest is for sort_by_bound.
  const Traits *traits = scan->resources->index->traits;
  const uint64_t *close = scan->close.docs ? scan->close.docs->bits : NULL;
  uint32_t lead = scan->close.lead,
           far_needed = only_as_typed && scan->close.has_typed ? UINT32_MAX : needed;
  Hopeful *restrict kept = hopefuls.items;
  for (size_t i = 0, count = docs->count; i < count; i++) {
    uint32_t doc = docs->items[i];
    Traits own = traits[doc];
    uint32_t bound = score_bound(&scan->scorer, own) + pool_points(&scan->pool, own);
    bool is_far = close && !bitset_has(close, doc);
    bound -= is_far * lead;
    kept[hopefuls.count] = (Hopeful){doc, bound};
    hopefuls.count += bound >= (is_far ? far_needed : needed);
  }
  return hopefuls;
}

static uint32_t bucket_of(uint32_t bound, uint32_t highest) {
  return MIN((highest - bound) / BUCKET_POINTS, BUCKETS - 1);
}

// Roughly, from the highest bound down: good hits that come early rule out the rest.
static const Hopeful *sort_by_bound(Hopefuls *hopefuls) {
  Hopeful *sorted = hopefuls->items + hopefuls->count;
  uint32_t starts[BUCKETS + 1] = {0}, highest = 0;
  EACH (hopeful, *hopefuls)
    highest = MAX(highest, hopeful->bound);
  EACH (hopeful, *hopefuls)
    starts[bucket_of(hopeful->bound, highest) + 1]++;
  for (size_t bucket = 1; bucket < BUCKETS; bucket++)
    starts[bucket] += starts[bucket - 1];
  EACH (hopeful, *hopefuls)
    sorted[starts[bucket_of(hopeful->bound, highest)]++] = *hopeful;
  return sorted;
}

// Goes in steps, so that few rows are fetched that the best so far have ruled out.
static void offer_docs(Scan *scan, const Ids *docs, bool only_as_typed, Best *best) {
  Hopefuls all = find_hopefuls(scan, docs, only_as_typed, best->needed);
  const Hopeful *next = all.count > best->wanted ? sort_by_bound(&all) : all.items,
                *end = next + all.count;
  for (size_t step = FIRST_STEP; next < end; step = MIN(step * 2, DOC_BATCH)) {
    uint32_t batch[DOC_BATCH], bounds[DOC_BATCH];
    size_t count = 0;
    for (; next < end && count < step; next++) {
      batch[count] = next->doc;
      bounds[count] = next->bound;
      count += next->bound >= best->needed ? 1 : 0;
    }
    for (size_t i = 0; i < count; i++)
      prefetch(&best->index->digests[batch[i]]);
    for (size_t i = 0; i < count; i++) {
      if (bounds[i] < best->needed || !doc_set_has(scan->docs, batch[i]))
        continue;
      row_check_start_among(&scan->scorer.check, batch, i, count);
      Score score = score_started(scan, best->needed);
      if (score.points >= best->needed && (score.is_as_typed || !only_as_typed))
        best_offer(best, ranked_of(best->index, batch[i], score.points));
    }
  }
  free(all.items);
}

void scan_list(Scan *scan, const Ids *docs, bool only_as_typed, Best *best) {
  offer_docs(scan, docs, only_as_typed, best);
  best_settle(best);
}

bool scan_matches(Scan *scan, bool only_as_typed, Best *best) {
  enum { DOCS_A_PIECE = 4096 };
  scan_list(scan, &scan->pool.listed, only_as_typed, best);
  Bands bands = scan->pool.rest;
  Ids docs = {0};
  bool good = true;
  while (good && bands_descend(&bands)) {
    uint32_t most = score_limit(&scan->scorer) + bands_most_importance(&bands);
    if (most < best->needed)
      break;
    if (scan->close.docs &&
        (most < best->needed + scan->close.lead || (only_as_typed && scan->close.has_typed)))
      bands.docs = scan->close.docs;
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
