#include "search/rank/relevance.h"

#include "search/rank/places.h"

enum { LEAD_POINTS = 1 << 16, TYPED_LEAD_POINTS = 1 << 10 };
// A title of so many words names one work. A shorter one may be a topic too.
enum { WORDS_OF_ONE_WORK = 4 };

// How many of the docs whose whole title is the query come before all others.
static size_t count_leaders(const Matches *matches, unsigned words) {
  if (matches->docs->count <= FIRST_PAGE || words >= WORDS_OF_ONE_WORK || !words ||
      matches->query.operators)
    return matches->whole_titles.count;
  return words > 1 ? MIN(matches->whole_titles.count, 1) : 0;
}

// Offers them, and takes them out of the matches.
static Ids lead_with_whole_titles(Scan *scan, const Matches *matches, Best *best) {
  Ids leaders = {0};
  Best titles = {best->index, count_leaders(matches, scan->scorer.unit_count)};
  if (!titles.wanted)
    return leaders;
  EACH (doc, matches->whole_titles) {
    Score score = scan_score(scan, *doc);
    score.points += score.is_as_typed ? LEAD_POINTS + TYPED_LEAD_POINTS : LEAD_POINTS;
    best_offer(&titles, ranked_of(best->index, *doc, score.points));
  }
  best_settle(&titles);
  EACH (title, titles.list) {
    best_offer(best, (Ranked){*title});
    PUSH(leaders, ranked_doc(*title));
    doc_set_remove(matches->docs, ranked_doc(*title));
  }
  free(titles.list.items);
  return leaders;
}

bool select_by_relevance(const Matches *matches, size_t wanted, Pairs *hits) {
  const Index *index = matches->resources->index;
  const Ranking *ranking = &matches->plan->ranking;
  Scan scan;
  scan.resources = matches->resources;
  scan.docs = matches->docs;
  if (!close_forms_find(scan.resources, matches->plan, matches->docs, &scan.close)) {
    set_return(scan.resources, scan.close.docs);
    return false;
  }
  scorer_start(&scan.scorer, matches->plan);
  // A person's first paper is seldom their best.
  pool_fill(&scan.pool, index, matches->docs, ranking->all & ~ranking->usually_in_names);
  Best best = {index, MAX(wanted, FIRST_PAGE), .demotes_versions = true};
  Ids leaders = lead_with_whole_titles(&scan, matches, &best);
  bool good = scan_matches(&scan, false, &best);
  *hits = best.list;
  if (good && !leaders.count && hits->count > 1)
    good = place_as_typed(&scan, hits);
  if (good && leaders.count <= 1) {
    place_most_cited(&scan, hits);
    place_recent(&scan, hits);
  }
  EACH (doc, leaders)
    doc_set_add(matches->docs, *doc);
  free(leaders.items);
  set_return(scan.resources, scan.close.docs);
  free(scan.pool.listed.items);
  return good;
}
