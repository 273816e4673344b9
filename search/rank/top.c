#include "search/rank/top.h"

#include "search/rank/best.h"
#include "search/rank/relevance.h"

enum { MONTH_SLOTS = 13 }; // of a year: one for an unknown month, which comes last either way

// A record without a year, or a count, comes last.
static inline uint32_t column_points(const Index *index, uint32_t doc, Sort sort, uint32_t needed) {
  if (sort == SORT_CITATIONS)
    return index_citations(index, doc) + 1;
  uint32_t year = index_volume(index, doc)->year;
  uint32_t points = (sort == SORT_OLDEST && year ? UINT16_MAX - year : year) * MONTH_SLOTS;
  if (!year || points + MONTH_SLOTS <= needed)
    return points;
  uint32_t month = index->months[doc] % MONTH_SLOTS;
  return points + (sort == SORT_OLDEST && month ? MONTH_SLOTS - month : month);
}

// Keeps the docs whose year could give them the points that are needed. Traits have a coarser year,
// but they spare the step from the doc to its volume.
static size_t keep_by_year(const Index *index, Sort sort, uint32_t needed, uint32_t *docs,
                           size_t count) {
  uint32_t year = needed / MONTH_SLOTS;
  if (!year)
    return count;
  unsigned first = sort == SORT_OLDEST ? 1 : traits_year(year),
           last = sort == SORT_OLDEST ? traits_year(UINT16_MAX - year) : TRAIT_YEARS - 1;
  size_t kept = 0;
  for (size_t i = 0; i < count; i++) {
    docs[kept] = docs[i];
    kept += index->traits[docs[i]].year - first <= last - first;
  }
  return kept;
}

static bool select_by_column(const Matches *matches, Sort sort, size_t wanted, Pairs *hits) {
  const Index *index = matches->resources->index;
  const DocSet *docs = matches->docs;
  Best best = {index, wanted};
  uint32_t batch[DOC_BATCH], next = 0, batches = 0;
  bool good = true;
  for (size_t count; good && (count = doc_set_list(docs, &next, docs->end, batch, DOC_BATCH));) {
    if (sort != SORT_STABLE && sort != SORT_CITATIONS)
      count = keep_by_year(index, sort, best.needed, batch, count);
    for (size_t i = 0; i < count; i++) {
      uint32_t points = sort == SORT_STABLE ? 0 : column_points(index, batch[i], sort, best.needed);
      if (sort == SORT_STABLE)
        best_offer(&best, ranked_by_digest(index, batch[i]));
      else if (points >= best.needed)
        best_offer(&best, ranked_of(index, batch[i], points));
    }
    good = ++batches % 64 || has_time(matches->resources);
  }
  best_settle(&best);
  *hits = best.list;
  return good;
}

static bool names_a_person(const Plan *plan) {
  EACH (clause, plan->clauses)
    if (!clause->negated && clause->count && plan->atoms.items[clause->first].kind == ATOM_PEOPLE)
      return true;
  return false;
}

// If not, as for filters alone, relevance means the newest first.
static bool has_points(const Matches *matches) {
  const Ranking *ranking = &matches->plan->ranking;
  return ranking->all || ranking->whole_venues || matches->whole_titles.count ||
         names_a_person(matches->plan);
}

bool top_select(const Matches *matches, Sort sort, size_t wanted, Hits *hits) {
  hits->count = 0;
  wanted = MIN(wanted, matches->docs->count);
  if (!wanted)
    return true;
  Pairs best = {0};
  bool by_points = sort == SORT_RELEVANCE && has_points(matches);
  bool good = by_points ? select_by_relevance(matches, wanted, &best)
                        : select_by_column(matches, sort, wanted, &best);
  RESERVE(*hits, best.count);
  for (size_t i = 0; i < MIN(best.count, wanted); i++)
    PUSH(*hits, by_points ? ranked_hit(best.items[i]) : (Hit){ranked_doc(best.items[i]), 0});
  free(best.items);
  return good;
}
