// The one search function, behind the command line and both HTTP APIs.
#pragma once

#include "indexer/format/store.h"
#include "search/query/query.h"

typedef enum { SORT_RELEVANCE, SORT_NEWEST, SORT_OLDEST, SORT_STABLE } Sort;
typedef enum { MATCH_EXACT, MATCH_CORRECTED, MATCH_PARTIAL, MATCH_NONE } Match;
typedef enum { FACET_AUTHOR, FACET_VENUE, FACET_YEAR, FACET_TYPE, FACET_COUNT } Facet;

extern const char *const sort_names[SORT_STABLE], *const match_names[MATCH_NONE + 1],
                                                      *const facet_names[FACET_COUNT];

// A set of facets, as bits, from "author,year".
bool facets_parse(Text list, unsigned *facets, Error *error);

typedef struct {
  Text query;
  Text filter, bound; // The bound is a second filter.
  size_t offset, limit;
  Sort sort;
  unsigned facets;
  bool last_is_prefix, all_are_prefixes;
  bool needs_query; // A blank query finds nothing, not everything.
  bool relax;       // Correct spelling, or else give the nearest records, when nothing matches.
  double seconds;   // of processor time, after which it is given up; 0 for no limit
} SearchRequest;

typedef struct {
  uint32_t doc;
  float score;
} Hit;

// It borrows from the searcher, until the next search.
typedef struct {
  Match match;
  Text corrected;
  size_t total;
  ARRAY(Hit) hits;
  const Facets *facets;
  double seconds;
  bool refused; // The failure is the request's fault, not the index's.
} SearchReply;

// A searcher is for one thread at a time.
typedef struct Searcher Searcher;

Searcher *searcher_new(const Index *index);
void searcher_free(Searcher *searcher);
const Index *searcher_index(const Searcher *searcher);
Store *searcher_store(Searcher *searcher);

bool search(Searcher *searcher, const SearchRequest *request, SearchReply *reply, Error *error);
// Asks for what reading the first of these hits needs, so that their cache misses overlap.
enum { PREFETCHED_HITS = 16 };
void hits_prefetch(const Index *index, const Hit *hits, size_t count);
// Whether the last search's matches include this doc.
bool search_matched(const Searcher *searcher, uint32_t doc);
// Replaces `spans` with the parts of a hit's text that the last search's words match.
void search_highlight(Searcher *searcher, Text text, Scope scope, Texts *spans);
// The visible doc that a key, a DOI or the URL of either names, or NO_ID.
uint32_t search_identifier(Searcher *searcher, Text identifier);
