#include "search/rank/places.h"

#include "search/rank/versions.h"

enum { MOST_CITED_PLACE = 2, RECENT_YEARS = 4, RARE_FORM_SHARE = 8 };
static const size_t recent_places[] = {5, 9};

// Moves a doc up to a place, from 0. It takes the points of the hit that was there.
static void promote(const Index *index, Pairs *hits, uint32_t doc, size_t place) {
  size_t from = 0;
  while (from < hits->count && ranked_doc(hits->items[from]) != doc)
    from++;
  if (from <= place || place >= hits->count)
    return;
  if (from == hits->count)
    PUSH(*hits, (Pair){0});
  memmove(hits->items + place + 1, hits->items + place, (from - place) * sizeof *hits->items);
  hits->items[place] = ranked_of(index, doc, ranked_points((Ranked){hits->items[place]})).pair;
}

// The rarest typed form that is a small share of its word's records, or NO_ID.
static uint32_t find_rare_form(const Scorer *scorer) {
  const Index *index = scorer->check.plan->index;
  const Ranking *ranking = &scorer->check.plan->ranking;
  uint32_t rarest = NO_ID, fewest = MAX_DOCS;
  for (unsigned unit = 0; unit < scorer->unit_count && !ranking->expansions.count; unit++) {
    uint32_t word = ranking->typed_forms[unit] - 1,
             records = index_word_count(index, word).anywhere;
    if (records && records < MIN(fewest, ranking->records[unit] / RARE_FORM_SHARE)) {
      rarest = word;
      fewest = records;
    }
  }
  return rarest;
}

// Where few of the matches have a form as it was typed, its postings lead to them.
static bool scan_as_typed(Scan *scan, Best *best) {
  Resources *resources = scan->resources;
  uint32_t form = find_rare_form(&scan->scorer);
  if (form == NO_ID && scan->scorer.unit_count == 1 &&
      !scan->scorer.check.plan->ranking.expansions.count) {
    // A common form that none of these has stands in venues or abstracts.
    scan_list(scan, &scan->pool.listed, true, best);
    return true;
  }
  if (form == NO_ID || scan->docs->count <= DOC_BATCH)
    return scan_matches(scan, true, best);
  DocSet *typed = set_take(resources);
  bool good = postings_add_words(&resources->postings, &(Ids){&form, 1}, scan->docs, typed,
                                 resources->error);
  Ids docs = {0};
  EACH_DOC (doc, typed)
    PUSH(docs, doc);
  scan_list(scan, &docs, true, best);
  free(docs.items);
  set_return(resources, typed);
  return good;
}

bool place_as_typed(Scan *scan, Pairs *hits) {
  const Index *index = scan->resources->index;
  for (size_t i = 0; i < MIN(hits->count, FIRST_PAGE); i++)
    if (scan_score(scan, ranked_doc(hits->items[i])).is_as_typed) {
      promote(index, hits, ranked_doc(hits->items[i]), 0);
      return true;
    }
  if (scan->docs->count <= FIRST_PAGE)
    return true;
  Best best = {index, .wanted = 1};
  bool good = scan_as_typed(scan, &best);
  if (best.list.count)
    promote(index, hits, ranked_doc(best.list.items[0]), 0);
  free(best.list.items);
  return good;
}

void place_most_cited(Scan *scan, Pairs *hits) {
  const Index *index = scan->resources->index;
  if (!index->citations.count)
    return;
  Ranked most = {{UINT64_MAX, UINT64_MAX}};
  EACH (doc, scan->pool.listed) {
    uint32_t count = index_citations(index, *doc);
    if (count != NO_ID && count >= MAX(ranked_points(most), 1) &&
        pool_has(&scan->pool, index->traits[*doc]) &&
        ranked_is_before(ranked_of(index, *doc, count), most) && scan_score(scan, *doc).is_as_typed)
      most = ranked_of(index, *doc, count);
  }
  if (ranked_points(most))
    promote(index, hits, most.doc, MOST_CITED_PLACE);
}

static bool is_recent(const Scan *scan, uint32_t doc) {
  unsigned year = scan->resources->index->traits[doc].year;
  return (year != 0) & (year + RECENT_YEARS > scan->pool.newest_year);
}

static size_t count_recent(const Scan *scan, const Pairs *hits, size_t last_place) {
  size_t count = 0;
  for (size_t i = 0; i <= last_place; i++)
    count += is_recent(scan, ranked_doc(hits->items[i]));
  return count;
}

static bool shows_work(const Index *index, const Pairs *hits, size_t last_place, uint32_t doc) {
  uint64_t start = title_start_hash(index, doc);
  for (size_t i = 0; i <= last_place; i++) {
    uint32_t shown = ranked_doc(hits->items[i]);
    if (title_start_hash(index, shown) == start && work_hash(index, shown) == work_hash(index, doc))
      return true;
  }
  return false;
}

static void find_recent(Scan *scan, Best *best) {
  Ids recent = {0};
  RESERVE(recent, scan->pool.listed.count);
  EACH (doc, scan->pool.listed) {
    recent.items[recent.count] = *doc;
    recent.count +=
        (size_t)is_recent(scan, *doc) & pool_has(&scan->pool, scan->resources->index->traits[*doc]);
  }
  scan_list(scan, &recent, true, best);
  free(recent.items);
}

void place_recent(Scan *scan, Pairs *hits) {
  const Index *index = scan->resources->index;
  if (scan->docs->count <= FIRST_PAGE)
    return;
  Best best = {index, .wanted = COUNT(recent_places) + 1};
  for (size_t i = 0, next = 0; i < COUNT(recent_places); i++) {
    if (count_recent(scan, hits, recent_places[i]) > i)
      continue;
    if (!best.list.items)
      find_recent(scan, &best);
    while (next < best.list.count &&
           shows_work(index, hits, recent_places[i], ranked_doc(best.list.items[next])))
      next++;
    if (next < best.list.count)
      promote(index, hits, ranked_doc(best.list.items[next]), recent_places[i]);
  }
  free(best.list.items);
}
