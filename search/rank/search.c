#include "search/rank/search.h"

#include "indexer/base/parallel.h"
#include "indexer/format/person.h"
#include "search/match/compile.h"
#include "search/match/match.h"
#include "search/match/whole_title.h"
#include "search/rank/nearest.h"
#include "search/rank/top.h"
#include "search/spell/correct.h"

const char *const sort_names[SORT_STABLE] = {"relevance", "newest", "oldest"};
const char *const match_names[MATCH_NONE + 1] = {"exact", "corrected", "partial", "none"};
const char *const facet_names[FACET_COUNT] = {"author", "venue", "year", "type"};

bool facets_parse(Text list, unsigned *facets, Error *error) {
  *facets = 0;
  while (list.size) {
    int facet;
    if (!choose_name("facets", text_trim(text_split(&list, ',')), facet_names, FACET_COUNT, &facet,
                     error))
      return false;
    *facets |= 1U << facet;
  }
  return true;
}

static bool is_record(void *searcher, Text text) {
  return search_identifier(searcher, text) != NO_ID;
}

static bool parse(Searcher *searcher, const SearchRequest *request, Text text) {
  QueryOptions options = {false, request->last_is_prefix, request->all_are_prefixes, is_record,
                          searcher};
  QueryOptions filter = {.filter = true, .is_record = is_record, .context = searcher};
  Query *query = &searcher->query;
  query_clear(query);
  searcher->text = text;
  bool parsed = query_parse(query, text, &options, searcher->error);
  searcher->operators = query->operators;
  searcher->asks_for_nothing =
      !query->items.count && (request->needs_query || text_trim(text).size);
  parsed = parsed && query_parse(query, request->filter, &filter, searcher->error) &&
           query_parse(query, request->bound, &filter, searcher->error);
  searcher->refused = !parsed;
  return parsed;
}

static bool match_exactly(Searcher *searcher, const SearchRequest *request, Text text) {
  if (!parse(searcher, request, text) || !compile(searcher, SPELLING_AS_TYPED))
    return false;
  if (searcher->asks_for_nothing)
    searcher_empty_set(searcher, SET_MATCHES);
  else if (!match_docs(searcher, false))
    return false;
  return add_whole_titles(searcher);
}

static bool match_somehow(Searcher *searcher, const SearchRequest *request, Match *match) {
  *match = MATCH_EXACT;
  if (!match_exactly(searcher, request, request->query))
    return false;
  if (searcher_total(searcher) || !request->relax || searcher->asks_for_nothing)
    return true;
  *match = MATCH_CORRECTED;
  if (!correct_spelling(searcher))
    return false;
  if (searcher->corrected.count && searcher->corrected.count <= MAX_QUERY_BYTES) {
    if (!match_exactly(searcher, request, buffer_text(&searcher->corrected)))
      return false;
    if (searcher_total(searcher))
      return true;
    if (!parse(searcher, request, request->query) || !compile(searcher, SPELLING_AS_TYPED))
      return false;
  }
  *match = MATCH_PARTIAL;
  return find_nearest(searcher);
}

void hits_prefetch(const Index *index, const Hit *hits, size_t count) {
  count = MIN(count, PREFETCHED_HITS);
  for (size_t i = 0; i < count; i++) {
    prefetch(list_at(&index->rows, hits[i].doc).data);
    Text frame = list_at(&index->frames, hits[i].doc / FRAME_DOCS);
    for (size_t line = 0; line < MIN(frame.size, 512); line += 64)
      prefetch(frame.data + line);
    prefetch(index_volume(index, hits[i].doc));
  }
  for (size_t i = 0; i < count; i++)
    people_prefetch(index, index_row(index, hits[i].doc).people);
}

bool search_matched(const Searcher *searcher, uint32_t doc) {
  return doc < searcher->index->counts.docs && doc_set_has(&searcher->sets[SET_MATCHES], doc);
}

static bool run(Searcher *searcher, const SearchRequest *request, SearchReply *reply) {
  if (!match_somehow(searcher, request, &reply->match))
    return false;
  size_t wanted = request->limit && request->offset < searcher_total(searcher)
                      ? request->offset + MIN(request->limit, searcher_total(searcher))
                      : 0;
  if ((reply->match != MATCH_PARTIAL || request->sort != SORT_RELEVANCE) &&
      !top_select(searcher, request->sort, wanted))
    return false;
  searcher->hits.count = 0;
  bool has_scores = request->sort == SORT_RELEVANCE &&
                    (reply->match == MATCH_PARTIAL || top_has_points(searcher));
  for (size_t i = request->offset; i < MIN(wanted, searcher->best.count); i++)
    PUSH(searcher->hits, (Hit){top_hit(searcher->best.items[i]).doc,
                               has_scores ? top_hit(searcher->best.items[i]).score : 0});
  hits_prefetch(searcher->index, searcher->hits.items, searcher->hits.count);
  if (request->facets) {
    tally_facets(&searcher->tally, &searcher->sets[SET_MATCHES], &searcher->visible,
                 request->facets & 1U << FACET_AUTHOR, &searcher->facets);
    reply->facets = &searcher->facets;
  }
  reply->total = searcher_total(searcher);
  reply->hits.items = searcher->hits.items;
  reply->hits.count = searcher->hits.count;
  if (!reply->total)
    reply->match = MATCH_NONE;
  if (reply->match == MATCH_CORRECTED)
    reply->corrected = buffer_text(&searcher->corrected);
  return true;
}

bool search(Searcher *searcher, const SearchRequest *request, SearchReply *reply, Error *error) {
  double start = clock_seconds();
  searcher->clock_deadline = request->seconds > 0 ? start + request->seconds : 0;
  searcher->thread_deadline = request->seconds > 0 ? thread_seconds() + request->seconds : 0;
  searcher->error = error;
  *reply = (SearchReply){0};
  bool done = run(searcher, request, reply);
  reply->refused = searcher->refused;
  reply->seconds = clock_seconds() - start;
  return done;
}
