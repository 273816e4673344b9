// The state that the steps of a search share.
#pragma once

#include "indexer/base/pairs.h"
#include "indexer/format/row.h"
#include "search/match/postings.h"
#include "search/match/tally.h"
#include "search/rank/search.h"

// The phrases that one doc has. Each part is read when it is first needed.
typedef struct {
  Matchers in_title, in_text, in_venue, in_names;
  uint32_t doc;
  Row row;
  Scope read;
  bool is_sifted;
  uint8_t sifted;
  uint8_t recent_names; // a bit for each of the last docs: whether its names were read
} Reading;

typedef enum { SET_MATCHES, SET_CLAUSE, SET_ATOM, SET_MATCHER, SET_COUNT } SetName;

struct Searcher {
  const Index *index;
  Store *store;
  Postings postings;
  Tally tally;
  Text text;          // of the query, without its filters
  unsigned operators; // in that text
  bool asks_for_nothing;
  Query query;
  Plan plan;
  Reading reading;
  DocSet visible; // a view
  DocSet sets[SET_COUNT];
  uint16_t *doc_weights; // zero between searches
  Ids fillers;
  Ids whole_titles; // the docs whose title is the query
  Pairs best;       // see top.h
  VECTOR(Hit) hits;
  Facets facets;
  Buffer corrected;
  // Only the thread's own time counts, so that a busy machine refuses no query. The clock is
  // quicker to read, and tells when to look.
  double clock_deadline, thread_deadline;
  bool refused;
  Error *error;
};

// An empty set.
DocSet *searcher_empty_set(Searcher *searcher, SetName name);
// Counts a set, and swaps its name with another's.
const DocSet *searcher_settle_set(Searcher *searcher, SetName made, SetName kept);

static inline size_t searcher_total(const Searcher *searcher) {
  return searcher->sets[SET_MATCHES].count;
}
// False, with the error set, once the request's time is up.
bool searcher_has_time(Searcher *searcher);

enum { DOC_BATCH = 256 };
