// The one search function, behind the command line and both HTTP APIs. It passes each stage's
// result to the next: query, plan, matches, top hits, reply.
#include "indexer/base/parallel.h"
#include "search/handles.h"
#include "search/match/compile.h"
#include "search/match/facets.h"
#include "search/match/filters.h"
#include "search/match/whole_title.h"
#include "search/rank/nearest.h"
#include "search/rank/related.h"
#include "search/rank/top.h"
#include "search/spell/correct.h"
#include "search/spell/hints.h"
#include "search/verify/cited.h"

const char *const sort_names[SORT_STABLE] = {"relevance", "newest", "oldest", "citations"};
const char *const match_names[MATCH_NONE + 1] = {"exact", "corrected", "partial", "none"};

static bool asks_for_nothing(const SearchRequest *request, const Query *query) {
  return !query->items.count && (request->needs_query || text_trim(query->text).size);
}

static void keep_ids_within(Ids *docs, const DocSet *set) {
  size_t kept = 0;
  EACH (doc, *docs)
    if (doc_set_has(set, *doc))
      docs->items[kept++] = *doc;
  docs->count = kept;
}

static bool add_whole_titles(Matches *matches, const Filters *filters) {
  Resources *resources = matches->resources;
  Ids *titles = &matches->whole_titles;
  if (!find_whole_titles(resources, &matches->query, titles))
    return false;
  if (titles->count && filters->list.count) {
    DocSet *kept = set_take(resources);
    doc_set_add_within(kept, &resources->visible, titles->items, titles->count);
    doc_set_count(kept);
    if (!filters_apply(resources, filters, &kept))
      return false;
    keep_ids_within(titles, kept);
    set_return(resources, kept);
  }
  EACH (doc, *titles) {
    matches->docs->count += !doc_set_has(matches->docs, *doc);
    doc_set_add(matches->docs, *doc);
  }
  return true;
}

// NULL on failure.
static Matches *match_exactly(Resources *resources, const SearchRequest *request, Text text,
                              Filters *filters) {
  Matches *matches = NEW(Matches, 1);
  matches->resources = resources;
  matches->is_filtered = filters->list.count;
  QueryOptions options = {.last_is_prefix = request->last_is_prefix,
                          .all_are_prefixes = request->all_are_prefixes,
                          .loose = !request->literal};
  if (parse_for_index(resources, &matches->query, text, options))
    matches->plan = compile(resources, &matches->query, SPELLING_AS_TYPED);
  if (matches->plan)
    matches->docs = asks_for_nothing(request, &matches->query)
                        ? set_take(resources)
                        : filters_match(resources, filters, matches->plan, ALL_CLAUSES);
  if (matches->docs && add_whole_titles(matches, filters))
    return matches;
  matches_free(matches);
  return NULL;
}

// Leaves the reply as it is if there is no correction.
static bool match_corrected(const SearchRequest *request, Filters *filters, Respelled most,
                            SearchReply *reply) {
  Buffer wording = {0};
  bool good = correct_spelling(reply->matches, filters, most, &wording);
  if (good && wording.count && wording.count <= MAX_QUERY_BYTES) {
    Text text = arena_copy(&reply->arena, buffer_text(&wording));
    Matches *corrected = match_exactly(reply->matches->resources, request, text, filters);
    good = corrected;
    if (corrected && corrected->docs->count) {
      matches_free(reply->matches);
      reply->matches = corrected;
      reply->corrected = text;
      reply->match = MATCH_CORRECTED;
    } else {
      matches_free(corrected);
    }
  }
  buffer_free(&wording);
  return good;
}

// Puts the nearest records in place of the empty matches, and lists them in order in `hits`.
static bool match_partly(Matches *matches, Filters *filters, Hits *hits) {
  Resources *resources = matches->resources;
  DocSet *allowed = filters_match(resources, filters, matches->plan, matches->plan->firm);
  if (!allowed)
    return false;
  bool are_named = plan_names_records(matches->plan);
  plan_return(resources, matches->plan);
  matches->plan = find_nearest(resources, &matches->query, allowed, are_named, hits);
  set_return(resources, allowed);
  EACH (hit, *hits)
    doc_set_add(matches->docs, hit->doc);
  matches->docs->count = hits->count;
  return matches->plan;
}

// A word that the index knows is never changed to get round a condition or a filter.
static Respelled most_respelled(bool has_conditions, const DocSet *by_words) {
  return !has_conditions               ? RESPELL_ALL
         : by_words && by_words->count ? RESPELL_UNKNOWN
                                       : RESPELL_RARE;
}

// Filters such as year:, and exclusions, do not count.
static bool has_one_word(const Query *query) {
  size_t words = 0;
  EACH (item, query->items)
    if (item->scope & SCOPE_TITLE && !item->negated)
      words += item->kind == ITEM_RECORD ? 1 : item->word_count;
  return words == 1;
}

// For a query that matches nothing as typed: corrects it, or else tells which condition is unmet.
// Its kind of match becomes partial if leaving out a word could help.
static bool correct_or_explain(const SearchRequest *request, Filters *filters, SearchReply *reply) {
  Resources *resources = reply->matches->resources;
  Plan *plan = reply->matches->plan;
  ClauseSet words = 0;
  for (size_t i = 0; i < plan->clauses.count; i++)
    words |= clause_bit(i) & ~plan->conditions;
  bool has_conditions = filters->list.count || (plan->conditions && plan->clauses.count > 1);
  DocSet *by_words = NULL;
  bool good = !has_conditions || !words ||
              (by_words = match_docs(resources, plan, words, &resources->visible));
  if (good && request->relax)
    good = match_corrected(request, filters, most_respelled(has_conditions, by_words), reply);
  if (good && reply->match != MATCH_CORRECTED) {
    good = hint_at_conditions(reply->matches, filters, by_words, &reply->arena, &reply->hints);
    bool is_one_known_word = by_words && by_words->count && has_one_word(&reply->matches->query);
    reply->match =
        (request->relax || may_cite(request)) && !is_one_known_word ? MATCH_PARTIAL : MATCH_NONE;
  }
  set_return(resources, by_words);
  return good;
}

// Sets the reply's matches and their kind; for partial ones, its hits too.
static bool match_somehow(Resources *resources, const SearchRequest *request, Filters *filters,
                          SearchReply *reply) {
  reply->match = MATCH_EXACT;
  reply->matches = match_exactly(resources, request, request->query, filters);
  if (!reply->matches)
    return false;
  hint_at_wording(reply->matches, &reply->arena, &reply->hints);
  if (reply->matches->docs->count || request->all_are_prefixes ||
      asks_for_nothing(request, &reply->matches->query))
    return true;
  return correct_or_explain(request, filters, reply) &&
         (reply->match != MATCH_PARTIAL || match_partly(reply->matches, filters, &reply->hits));
}

// Makes a topic's few exact matches the first of its partial ones, where that finds more.
static bool match_related(const SearchRequest *request, Filters *filters, SearchReply *reply) {
  Matches *matches = reply->matches;
  if (!request->relax || reply->match != MATCH_EXACT || !wants_related(matches))
    return true;
  size_t count = matches->docs->count;
  DocSet *allowed = filters_match(matches->resources, filters, matches->plan, matches->plan->firm);
  bool good = allowed && add_related(matches, allowed, &reply->hits);
  set_return(matches->resources, allowed);
  if (matches->docs->count == count)
    return good;
  reply->match = MATCH_PARTIAL;
  reply->full_matches = count;
  Buffer hint = {0};
  buffer_printf(&hint, "Only %zu %s every word. Related records follow.", count,
                count == 1 ? "record has" : "records have");
  PUSH(reply->hints, arena_copy(&reply->arena, buffer_text(&hint)));
  buffer_free(&hint);
  return good;
}

static bool narrow(const Filters *narrowings, SearchReply *reply) {
  Matches *matches = reply->matches;
  reply->unnarrowed_total = matches->docs->count;
  reply->unnarrowed_match = matches->docs->count ? reply->match : MATCH_NONE;
  if (!narrowings->list.count)
    return true;
  if (!filters_apply(matches->resources, narrowings, &matches->docs))
    return false;
  matches->is_filtered = true;
  keep_ids_within(&matches->whole_titles, matches->docs);
  size_t kept = 0;
  EACH (hit, reply->hits)
    if (doc_set_has(matches->docs, hit->doc))
      reply->hits.items[kept++] = *hit;
  reply->hits.count = kept;
  return true;
}

// Leaves the page that was asked for in the reply's hits.
static bool choose_hits(const SearchRequest *request, SearchReply *reply) {
  size_t total = reply->matches->docs->count;
  size_t wanted =
      request->limit && request->offset < total ? request->offset + MIN(request->limit, total) : 0;
  Hits *hits = &reply->hits;
  if ((reply->match != MATCH_PARTIAL || request->sort != SORT_RELEVANCE) &&
      !top_select(reply->matches, request->sort, wanted, hits))
    return false;
  if (request->sort == SORT_RELEVANCE)
    put_cited_first(reply);
  size_t end = MIN(wanted, hits->count), start = MIN(request->offset, end);
  if (start)
    memmove(hits->items, hits->items + start, (end - start) * sizeof *hits->items);
  hits->count = end - start;
  return true;
}

bool search(Searcher *searcher, const SearchRequest *request, SearchReply *reply, Error *error) {
  double start = clock_seconds();
  Resources *resources = searcher_resources(searcher, error);
  *reply = (SearchReply){.cited = NO_ID};
  Filters filters = {0}, narrowings = {0};
  bool good = filters_compile(resources, &request->filters, &filters) &&
              filters_compile(resources, &request->narrowings, &narrowings) &&
              match_somehow(resources, request, &filters, reply) &&
              match_related(request, &filters, reply) && narrow(&narrowings, reply) &&
              find_cited(request, reply) && choose_hits(request, reply);
  if (good) {
    searcher_prefetch(searcher, reply->hits.items, reply->hits.count);
    good = count_facets(reply->matches, request->facets, reply->facets);
    EACH (wording, reply->matches->plan->expanded)
      PUSH(reply->expanded, *wording);
    reply->total = reply->matches->docs->count;
  }
  if (!reply->total) {
    reply->match = MATCH_NONE;
    reply->corrected = NO_TEXT;
  }
  filters_free(resources, &narrowings);
  filters_free(resources, &filters);
  reply->seconds = clock_seconds() - start;
  return good;
}

void search_reply_free(SearchReply *reply) {
  matches_free(reply->matches);
  for (Facet facet = 0; facet < FACET_COUNT; facet++)
    counted_values_free(&reply->facets[facet]);
  free(reply->hits.items);
  free(reply->expanded.items);
  free(reply->hints.items);
  arena_free(&reply->arena);
  *reply = (SearchReply){0};
}
