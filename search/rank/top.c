#include "search/rank/top.h"

#include "search/match/row_check.h"
#include "search/rank/score.h"

enum { FEW_DOCS = 48 }; // are scored sooner than the runs are gone through
enum { MAX_POINTS = (1 << 20) - 1, LOW_DIGEST_BITS = 36 };

// Lower is better. Bit fields are listed from the lowest bits up, so later ones decide first.
typedef union {
  uint64_t number;
  struct {
    uint64_t prior : 16, points_missed : 20;
  };
} Rank;

// A pair sorts by its key and then its value: so by rank, by digest and by doc.
typedef union {
  Pair pair;
  struct {
    uint64_t high_digest : 64 - LOW_DIGEST_BITS, rank : 36;
    uint64_t doc : 64 - LOW_DIGEST_BITS, low_digest : LOW_DIGEST_BITS;
  };
} Entry;

typedef struct {
  Resources *resources;
  const Index *index;
  RowCheck check;
  size_t wanted;
  Pairs best;
  Entry worst; // of the best so far, once there are enough
} Selection;

static Rank rank_of(uint32_t points, uint16_t prior) {
  Rank rank = {0};
  rank.prior = prior;
  rank.points_missed = (MAX_POINTS - points) & MAX_POINTS;
  return rank;
}

static uint32_t points_of(Entry entry) {
  return MAX_POINTS - (uint32_t)(Rank){entry.rank}.points_missed;
}

static Entry entry_of(const Index *index, uint32_t doc, Rank rank) {
  const uint64_t low_bits = (UINT64_C(1) << LOW_DIGEST_BITS) - 1, digest = index->digests[doc];
  return (Entry){.rank = rank.number & low_bits,
                 .high_digest = (uint32_t)(digest >> LOW_DIGEST_BITS) & (UINT32_MAX >> 4),
                 .low_digest = digest & low_bits,
                 .doc = doc & (MAX_DOCS - 1)};
}

Pair top_entry(const Index *index, uint32_t doc, uint32_t points) {
  return entry_of(index, doc, rank_of(MIN(points, MAX_POINTS), index->priors[doc])).pair;
}

Hit top_hit(Pair pair) {
  Entry entry = {pair};
  uint32_t points = points_of(entry), prior = (Rank){entry.rank}.prior;
  float whole_title = points >= WHOLE_TITLE_POINTS ? 100 : 0;
  return (Hit){entry.doc, whole_title + ((float)(points % WHOLE_TITLE_POINTS) + 1 -
                                         (float)MIN(prior, 1000) / 1000) /
                                            100};
}

static void trim(Selection *selection) {
  Pairs *best = &selection->best;
  pairs_sort(best->items, best->count);
  best->count = MIN(best->count, selection->wanted);
  if (best->count == selection->wanted)
    selection->worst.pair = LAST(*best);
}

static inline bool could_enter(const Selection *selection, Rank rank) {
  return rank.number <= selection->worst.rank;
}

static inline void offer(Selection *selection, uint32_t doc, Rank rank) {
  if (!could_enter(selection, rank))
    return;
  Pair entry = entry_of(selection->index, doc, rank).pair;
  Pairs *best = &selection->best;
  if (entry.key > selection->worst.pair.key)
    return;
  PUSH(*best, entry);
  if (best->count == selection->wanted ||
      best->count >= selection->wanted + selection->wanted / 2 + 1)
    trim(selection);
}

static bool could_enter_with(const Selection *selection, uint32_t doc, uint32_t points) {
  return could_enter(selection, rank_of(points, selection->index->priors[doc]));
}

// Scores those of these docs that could enter with `limit` points.
static void score_docs(Selection *selection, const uint32_t *docs, size_t count, uint32_t limit) {
  for (size_t i = 0; i < count; i++) {
    if (!could_enter_with(selection, docs[i], limit))
      continue;
    row_check_start_among(&selection->check, docs, i, count);
    offer(selection, docs[i],
          rank_of(score_doc(&selection->check, points_of(selection->worst)),
                  selection->index->priors[docs[i]]));
  }
}

typedef struct {
  uint32_t docs[DOC_BATCH];
  size_t count;
} Queue;

// Queues a run's docs from *next up to `stop`. Priors ascend within a run, so it is done with at
// the first doc that could not enter even with `limit` points; *next is then `end`. Docs of many
// runs share the queue, so that their cache misses overlap.
static void scan_run(Selection *selection, const DocSet *docs, uint32_t limit, Queue *queue,
                     uint32_t *next, uint32_t stop, uint32_t end) {
  enum { FIRST_STEP = 4, MIN_QUEUED = 32 };
  for (size_t step = FIRST_STEP; *next < stop; step = MIN(step * 4, DOC_BATCH - MIN_QUEUED)) {
    if (!could_enter_with(selection, *next, limit)) {
      *next = end;
      return;
    }
    queue->count += doc_set_list(docs, next, stop, queue->docs + queue->count, step);
    if (queue->count >= MIN_QUEUED) {
      score_docs(selection, queue->docs, queue->count, limit);
      queue->count = 0;
    }
  }
}

// The starts of all runs come first, since good hits there cut the rest short.
static bool scan_by_points(Selection *selection, const DocSet *docs, uint32_t limit) {
  static const uint32_t shares[] = {64, 8, 1};
  Queue queue;
  if (docs->count <= FEW_DOCS) {
    score_docs(selection, queue.docs,
               doc_set_list(docs, &(uint32_t){0}, docs->end, queue.docs, DOC_BATCH), limit);
    return true;
  }
  queue.count = 0;
  const Index *index = selection->index;
  uint32_t *nexts = NEW(uint32_t, index->run_ends.count);
  bool good = true;
  for (size_t round = 0; round < COUNT(shares); round++)
    for (uint32_t run = 0, start = 0; good && run < index->run_ends.count; run++) {
      uint32_t end = MAX(start, MIN(index->run_ends.items[run], index->counts.docs));
      nexts[run] = MAX(nexts[run], start);
      scan_run(selection, docs, limit, &queue, &nexts[run], start + (end - start) / shares[round],
               end);
      good = run % 16 || has_time(selection->resources);
      start = end;
    }
  score_docs(selection, queue.docs, queue.count, limit);
  free(nexts);
  return good;
}

// The few docs with a rare typed form go first. The rest then have a lower limit, which they reach.
static bool select_by_points(Selection *selection, DocSet *matches, const Ids *whole_titles) {
  Resources *resources = selection->resources;
  const Ranking *ranking = &selection->check.plan->ranking;
  size_t total = matches->count;
  EACH (doc, *whole_titles) {
    row_check_start(&selection->check, *doc);
    offer(selection, *doc,
          rank_of(WHOLE_TITLE_POINTS + score_doc(&selection->check, 0),
                  selection->index->priors[*doc]));
    doc_set_remove(matches, *doc);
  }
  uint32_t limit = score_limit(ranking, ranking->can_be_typed);
  bool good = true;
  if (ranking->rare_forms.count && total > DOC_BATCH) {
    DocSet *typed = set_take(resources);
    good = postings_add_words(&resources->postings, &ranking->rare_forms, matches, typed,
                              resources->error);
    doc_set_count(typed);
    doc_set_subtract(matches, typed->bits);
    good = good && scan_by_points(selection, typed, limit) &&
           scan_by_points(selection, matches, score_limit(ranking, ranking->commonly_typed));
    doc_set_add_common(matches, typed, typed->bits);
    set_return(resources, typed);
  } else if (total > whole_titles->count) {
    good = scan_by_points(selection, matches, limit);
  }
  EACH (doc, *whole_titles)
    doc_set_add(matches, *doc);
  matches->count = total;
  return good;
}

// A record without a year comes last either way.
static bool select_by_column(Selection *selection, const DocSet *docs, Sort sort) {
  const Index *index = selection->index;
  uint32_t batch[DOC_BATCH], next = 0, batches = 0;
  for (size_t count; (count = doc_set_list(docs, &next, docs->end, batch, DOC_BATCH));) {
    for (size_t i = 0; i < count; i++) {
      uint32_t year = index_volume(index, batch[i])->year,
               points = sort == SORT_OLDEST && year ? UINT16_MAX - year : year;
      if (sort == SORT_STABLE)
        offer(selection, batch[i], rank_of(0, 0));
      else if (could_enter(selection, rank_of(points, 0)))
        offer(selection, batch[i], rank_of(points, index->priors[batch[i]]));
    }
    if (++batches % 64 == 0 && !has_time(selection->resources))
      return false;
  }
  return true;
}

// If not, as for filters alone, relevance means the newest first.
static bool has_points(const Matches *matches) {
  const Ranking *ranking = &matches->plan->ranking;
  return ranking->all || ranking->whole_venues || matches->whole_titles.count;
}

bool top_select(const Matches *matches, Sort sort, size_t wanted, Hits *hits) {
  Selection selection = {matches->resources,
                         matches->plan->index,
                         {matches->plan},
                         MIN(wanted, matches->docs->count),
                         .worst = {{UINT64_MAX, UINT64_MAX}}};
  hits->count = 0;
  if (!selection.wanted)
    return true;
  bool by_points = sort == SORT_RELEVANCE && has_points(matches);
  bool good = by_points ? select_by_points(&selection, matches->docs, &matches->whole_titles)
                        : select_by_column(&selection, matches->docs, sort);
  trim(&selection);
  RESERVE(*hits, selection.best.count);
  EACH (entry, selection.best)
    PUSH(*hits, (Hit){top_hit(*entry).doc, by_points ? top_hit(*entry).score : 0});
  free(selection.best.items);
  return good;
}
