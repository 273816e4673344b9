#include "search/verify/cited.h"

#include "search/match/matches.h"
#include "search/rank/top.h"
#include "search/verify/evidence.h"

// Words that so many records have are a topic, and no reference.
enum { MOST_EXACT_MATCHES = 50, MIN_REFERENCE_WORDS = 3, MOST_CANDIDATES = 5 };
// A hit with a lower share of the best one's score is no rival.
static const float RIVAL = 0.7F;

// It has words enough for an author and a title, and punctuation between them.
static bool looks_like_reference(Text query) {
  size_t words = 0;
  bool has_stop = false;
  for (Text word; (word = text_next_field(&query)).size; words++)
    has_stop |= query.size && (is_one_of(text_last(word), ".,:;)\"") || !is_ascii(text_last(word)));
  return has_stop && words >= MIN_REFERENCE_WORDS;
}

bool may_cite(const SearchRequest *request) {
  return !request->literal && looks_like_reference(request->query);
}

static bool choose_cited(Resources *resources, Text query, const Hits *hits, uint32_t *cited) {
  Arena arena = {0};
  Citation citation = citation_of(&(Reference){.text = query}, &arena);
  citation.needs_title = true;
  unsigned least = UINT32_MAX;
  bool good = true;
  for (size_t i = 0; i < MIN(hits->count, MOST_CANDIDATES) &&
                     hits->items[i].score >= RIVAL * hits->items[0].score;
       i++) {
    const Record *record = store_read(resources->store, hits->items[i].doc, resources->error);
    good = record;
    if (!good)
      break;
    Comparison comparison = compare_citation(&citation, record, &arena);
    if (!is_surely_meant(&comparison))
      continue;
    if (distance_of(&comparison) < least) {
      least = distance_of(&comparison);
      *cited = hits->items[i].doc;
    }
    if (comparison.title.match == TITLE_SAME && comparison.year == AGREES &&
        comparison.venue == VENUE_SAME)
      break;
  }
  arena_free(&arena);
  return good;
}

static void keep_only_cited(SearchReply *reply) {
  DocSet *docs = reply->matches->docs;
  doc_set_clear(docs);
  if (reply->cited != NO_ID)
    doc_set_add(docs, reply->cited);
  reply->unnarrowed_total = doc_set_count(docs);
  reply->unnarrowed_match = docs->count ? reply->match : MATCH_NONE;
  reply->hits.count = MIN(reply->hits.count, docs->count);
  if (reply->hits.count)
    reply->hits.items[0].doc = reply->cited;
}

bool find_cited(const SearchRequest *request, SearchReply *reply) {
  Matches *matches = reply->matches;
  bool is_partial = reply->match == MATCH_PARTIAL, good = true;
  if (matches->docs->count &&
      (is_partial ||
       (matches->docs->count <= MOST_EXACT_MATCHES && !matches->whole_titles.count)) &&
      looks_like_reference(request->query))
    good = (is_partial || top_select(matches, SORT_RELEVANCE, MOST_CANDIDATES, &reply->hits)) &&
           choose_cited(matches->resources, request->query, &reply->hits, &reply->cited);
  if (!request->relax && reply->match != MATCH_EXACT)
    keep_only_cited(reply);
  return good;
}

void put_cited_first(SearchReply *reply) {
  Hits *hits = &reply->hits;
  if (reply->cited == NO_ID || !hits->count)
    return;
  size_t at = 0;
  while (at + 1 < hits->count && hits->items[at].doc != reply->cited)
    at++;
  for (; at; at--) // The scores stay, so that they still descend.
    hits->items[at].doc = hits->items[at - 1].doc;
  hits->items[0].doc = reply->cited;
}
