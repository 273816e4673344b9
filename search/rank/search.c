#include "search/rank/search.h"

#include "indexer/base/bitset.h"
#include "indexer/base/parallel.h"
#include "indexer/format/fold.h"
#include "search/rank/compile.h"
#include "search/rank/correct.h"
#include "search/rank/match.h"
#include "search/rank/nearest.h"
#include "search/rank/reading.h"
#include "search/rank/top.h"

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

// "graph -survey" is the title "Graph -Survey", but not the title "Graph Survey".
static bool has_the_operators(const Searcher *searcher, Text title) {
  Query query = {0};
  Error ignored;
  bool same = !searcher->operators || (query_parse(&query, title, &(QueryOptions){0}, &ignored) &&
                                       query.operators == searcher->operators);
  query_free(&query);
  return same;
}

static bool passes_filters(Searcher *searcher, uint32_t doc) {
  reading_start(searcher, doc);
  EACH (clause, searcher->plan.clauses)
    if (clause->filter && !clause_holds(searcher, clause))
      return false;
  return true;
}

// The table of titles only suggests docs. A row is quicker to read than a record, which matters for
// the thousands that are called "Preface".
static bool has_the_title(Searcher *searcher, uint32_t doc, Text wanted, bool *good) {
  Text words = index_row(searcher->index, doc).words, rest = wanted;
  for (uint32_t word; (word = take_word(&words)) != NO_ID;)
    if (!text_skip(&rest, lexicon_plain_key(searcher->index, word)))
      return false;
  if (rest.size < wanted.size && !searcher->operators)
    return !rest.size;
  const Record *record = store_read(searcher->store, doc, searcher->error);
  *good = record;
  Buffer folded = {0};
  fold_title(record ? record->fields[FIELD_TITLE] : NO_TEXT, &folded);
  bool same = record && text_equal(buffer_text(&folded), wanted) &&
              has_the_operators(searcher, record->fields[FIELD_TITLE]);
  buffer_free(&folded);
  return same;
}

static bool add_whole_titles(Searcher *searcher) {
  const Index *index = searcher->index;
  Buffer wanted = {0};
  Ids *docs = &searcher->whole_titles;
  DocSet *matches = &searcher->sets[SET_MATCHES];
  fold_title(searcher->text, &wanted);
  id_table_find(&index->by_title, text_hash(buffer_text(&wanted), 0),
                wanted.count ? index->counts.docs : 0, docs);
  size_t kept = 0;
  bool good = true;
  EACH (doc, *docs) {
    if (!good || !bitset_has(index->visible, *doc) ||
        !has_the_title(searcher, *doc, buffer_text(&wanted), &good) ||
        !passes_filters(searcher, *doc))
      continue;
    matches->count += !doc_set_has(matches, *doc);
    doc_set_add(matches, *doc);
    docs->items[kept++] = *doc;
  }
  docs->count = kept;
  buffer_free(&wanted);
  return good;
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
  searcher->deadline = request->seconds > 0 ? start + request->seconds : 0;
  searcher->error = error;
  *reply = (SearchReply){0};
  bool done = run(searcher, request, reply);
  reply->refused = searcher->refused;
  reply->seconds = clock_seconds() - start;
  return done;
}
