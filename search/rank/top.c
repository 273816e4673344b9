#include "search/rank/top.h"

#include "search/match/reading.h"
#include "search/rank/score.h"

enum { FEW_DOCS = 48 }; // are scored sooner than the runs are gone through
enum { MAX_POINTS = (1 << 20) - 1, RANK_SHIFT = 28, DIGEST_REST = 64 - RANK_SHIFT };

typedef struct {
  Searcher *searcher;
  size_t wanted;
  Pair worst; // of the best so far, once there are enough
} Selection;

// Lower is better.
static uint64_t rank_of(uint32_t points, uint16_t prior) {
  return (uint64_t)(MAX_POINTS - points) << 16 | prior;
}

static uint32_t points_of(Pair entry) {
  return MAX_POINTS - (uint32_t)(entry.key >> RANK_SHIFT >> 16);
}

static Pair entry_of(const Index *index, uint32_t doc, uint64_t rank) {
  uint64_t digest = index->digests[doc];
  return (Pair){rank << RANK_SHIFT | digest >> DIGEST_REST, digest << RANK_SHIFT | doc};
}

Pair top_entry(const Index *index, uint32_t doc, uint32_t points) {
  return entry_of(index, doc, rank_of(MIN(points, MAX_POINTS), index->priors[doc]));
}

Hit top_hit(Pair entry) {
  uint32_t points = points_of(entry), prior = (uint16_t)(entry.key >> RANK_SHIFT);
  float whole_title = points >= WHOLE_TITLE_POINTS ? 100 : 0;
  return (Hit){(uint32_t)entry.value & (MAX_DOCS - 1),
               whole_title +
                   ((float)(points % WHOLE_TITLE_POINTS) + 1 - (float)MIN(prior, 1000) / 1000) /
                       100};
}

static void trim(Selection *selection) {
  Pairs *best = &selection->searcher->best;
  pairs_sort(best->items, best->count);
  best->count = MIN(best->count, selection->wanted);
  if (best->count == selection->wanted)
    selection->worst = LAST(*best);
}

static inline bool could_enter(const Selection *selection, uint64_t rank) {
  return rank <= selection->worst.key >> RANK_SHIFT;
}

static inline void offer(Selection *selection, uint32_t doc, uint64_t rank) {
  if (!could_enter(selection, rank))
    return;
  Pair entry = entry_of(selection->searcher->index, doc, rank);
  Pairs *best = &selection->searcher->best;
  if (entry.key > selection->worst.key)
    return;
  PUSH(*best, entry);
  if (best->count == selection->wanted ||
      best->count >= selection->wanted + selection->wanted / 2 + 1)
    trim(selection);
}

static bool could_enter_with(const Selection *selection, uint32_t doc, uint32_t points) {
  return could_enter(selection, rank_of(points, selection->searcher->index->priors[doc]));
}

// Scores those of these docs that could enter with `limit` points.
static void score_docs(Selection *selection, const uint32_t *docs, size_t count, uint32_t limit) {
  Searcher *searcher = selection->searcher;
  for (size_t i = 0; i < count; i++) {
    if (!could_enter_with(selection, docs[i], limit))
      continue;
    reading_start_among(searcher, docs, i, count);
    offer(selection, docs[i],
          rank_of(score_doc(searcher, points_of(selection->worst)),
                  searcher->index->priors[docs[i]]));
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
  const Index *index = selection->searcher->index;
  uint32_t *nexts = NEW(uint32_t, index->run_ends.count);
  bool good = true;
  for (size_t round = 0; round < COUNT(shares); round++)
    for (uint32_t run = 0, start = 0; good && run < index->run_ends.count; run++) {
      uint32_t end = MAX(start, MIN(index->run_ends.items[run], index->counts.docs));
      nexts[run] = MAX(nexts[run], start);
      scan_run(selection, docs, limit, &queue, &nexts[run], start + (end - start) / shares[round],
               end);
      good = run % 16 || searcher_has_time(selection->searcher);
      start = end;
    }
  score_docs(selection, queue.docs, queue.count, limit);
  free(nexts);
  return good;
}

// The few docs with a rare typed form go first. The rest then have a lower limit, which they reach.
static bool select_by_points(Selection *selection) {
  Searcher *searcher = selection->searcher;
  const Ranking *ranking = &searcher->plan.ranking;
  DocSet *matches = &searcher->sets[SET_MATCHES];
  size_t total = matches->count;
  EACH (doc, searcher->whole_titles) {
    reading_start(searcher, *doc);
    offer(selection, *doc,
          rank_of(WHOLE_TITLE_POINTS + score_doc(searcher, 0), searcher->index->priors[*doc]));
    doc_set_remove(matches, *doc);
  }
  uint32_t limit = score_limit(ranking, ranking->can_be_typed);
  bool good = true;
  if (ranking->rare_forms.count && total > DOC_BATCH) {
    DocSet *typed = searcher_empty_set(searcher, SET_CLAUSE);
    good = postings_add_words(&searcher->postings, &ranking->rare_forms, matches, typed,
                              searcher->error);
    doc_set_count(typed);
    doc_set_subtract(matches, typed->bits);
    good = good && scan_by_points(selection, typed, limit) &&
           scan_by_points(selection, matches, score_limit(ranking, ranking->commonly_typed));
    doc_set_add_common(matches, typed, typed->bits);
  } else if (total > searcher->whole_titles.count) {
    good = scan_by_points(selection, matches, limit);
  }
  EACH (doc, searcher->whole_titles)
    doc_set_add(matches, *doc);
  matches->count = total;
  return good;
}

// A record without a year comes last either way.
static void select_by_column(Selection *selection, Sort sort) {
  const Index *index = selection->searcher->index;
  uint32_t batch[DOC_BATCH], next = 0;
  for (size_t count; (count = doc_set_list(&selection->searcher->sets[SET_MATCHES], &next,
                                           index->counts.docs, batch, DOC_BATCH));)
    for (size_t i = 0; i < count; i++) {
      uint32_t year = index_volume(index, batch[i])->year,
               points = sort == SORT_OLDEST && year ? UINT16_MAX - year : year;
      if (sort == SORT_STABLE)
        offer(selection, batch[i], rank_of(0, 0));
      else if (could_enter(selection, rank_of(points, 0)))
        offer(selection, batch[i], rank_of(points, index->priors[batch[i]]));
    }
}

bool top_has_points(const Searcher *searcher) {
  return searcher->plan.ranking.all || searcher->plan.ranking.whole_venues ||
         searcher->whole_titles.count;
}

bool top_select(Searcher *searcher, Sort sort, size_t wanted) {
  Selection selection = {searcher, MIN(wanted, searcher_total(searcher)), {UINT64_MAX, UINT64_MAX}};
  searcher->best.count = 0;
  if (!selection.wanted)
    return true;
  bool good = true;
  if (sort == SORT_RELEVANCE && top_has_points(searcher))
    good = select_by_points(&selection);
  else
    select_by_column(&selection, sort);
  trim(&selection);
  return good;
}
