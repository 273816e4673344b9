// The index and its search, as the command line and the server see them.
//
// Open a Pubdex, make a Searcher for each thread, and call `search`. A function that can fail
// returns false or NULL and sets `error`. A "doc" is a record's number in one Pubdex.
#pragma once

#include "indexer/format/record.h"
#include "search/index_file.h"
#include "search/query/language.h"

// From now on it acts as an index of only the records that meet every filter. Call it before making
// a searcher. Its time grows with the number of those records.
bool pubdex_restrict(Pubdex *pubdex, const Texts *filters, Error *error);

// One thread's access to an index, with memory that it reuses.
typedef struct Searcher Searcher;

// The caller frees it, after its replies.
Searcher *searcher_new(const Pubdex *pubdex);
// Takes NULL too.
void searcher_free(Searcher *searcher);
const Pubdex *searcher_pubdex(const Searcher *searcher);

typedef struct {
  double seconds; // of the thread's processor time; 0 for no limit
  // Asked every few milliseconds whether nobody waits for the answer any more. May be NULL.
  bool (*is_abandoned)(void *context);
  void *context;
} TimeLimit;

// Limits all that the searcher does from now on, taken together.
void searcher_set_limit(Searcher *searcher, TimeLimit limit);
// Whether the last failure was the request's fault (too long, too slow), and not the index's.
bool searcher_refused(const Searcher *searcher);

typedef struct {
  uint32_t doc;
  float score;
} Hit;

typedef VECTOR(Hit) Hits;

// The record is the searcher's, and valid until its next call. NULL if it is damaged.
const Record *searcher_read(Searcher *searcher, uint32_t doc, Error *error);
// Asks for what reading the first of these hits needs, so that their cache misses overlap.
enum { PREFETCHED_HITS = 16 };
void searcher_prefetch(const Searcher *searcher, const Hit *hits, size_t count);
// Replaces `docs` with those that a key, a DOI, an arXiv id or a URL names. Several records can
// share a DOI; their order is the same in every index of them.
void searcher_find_all(Searcher *searcher, Text identifier, Ids *docs);
// The first of those, or NO_ID.
uint32_t searcher_find(Searcher *searcher, Text identifier);

// A value of a facet, or a suggestion.
typedef struct {
  Text value;
  uint32_t count;  // of records
  uint32_t number; // It tells the value from the others of its kind in this index.
  Text id;         // a person's identifier or a venue's stream; may be empty
  RecordType type; // of most of a venue's records
} CountedValue;

typedef struct {
  VECTOR(CountedValue) values; // in the order in which they are shown
  size_t total;                // of suggestions, with those that are not listed
  Arena arena;
} CountedValues;

void counted_values_free(CountedValues *values);
// The sources and their records. The caller frees them.
CountedValues pubdex_sources(const Pubdex *pubdex);

typedef enum { SORT_RELEVANCE, SORT_NEWEST, SORT_OLDEST, SORT_CITATIONS, SORT_STABLE } Sort;
typedef enum { MATCH_EXACT, MATCH_CORRECTED, MATCH_PARTIAL, MATCH_NONE } Match;
typedef enum { FACET_AUTHOR, FACET_VENUE, FACET_YEAR, FACET_TYPE, FACET_COUNT } Facet;

extern const char *const sort_names[SORT_STABLE];
extern const char *const match_names[MATCH_NONE + 1];
extern const char *const facet_names[FACET_COUNT];

// A set of facets, as bits, from "author,year".
bool facets_parse(Text list, unsigned *facets, Error *error);

// Its texts must outlive the reply.
typedef struct {
  Text query;
  // Conditions that are parsed each on its own, are never relaxed and do not rank.
  Texts filters;
  // The same, but applied last: to the exact, corrected or partial matches that were found without
  // them. So choosing a facet's value gives the count that stood beside it.
  Texts narrowings;
  size_t offset, limit;
  Sort sort;
  unsigned facets;
  bool last_is_prefix;
  bool all_are_prefixes; // as on dblp.org
  bool needs_query;      // A blank query finds nothing, not everything.
  bool literal;          // No stems and no acronyms, as for --exact.
  bool relax;            // Correct spelling, or else give the nearest records, if nothing matches.
} SearchRequest;

// All the docs that a search found, and the words by which it did.
typedef struct Matches Matches;

typedef struct {
  Match match;
  size_t total;
  Hits hits;
  size_t full_matches; // for MATCH_PARTIAL: the records that do have every word, which come first
  Text corrected;      // for MATCH_CORRECTED
  Texts expanded;      // the other wordings that were searched
  Texts hints;         // sentences for the user, such as which condition nothing meets
  uint32_t cited;      // the doc that the query is surely a reference to, or NO_ID
  // What there was before the narrowings. It differs from `match` and `total` only through them.
  Match unnarrowed_match;
  size_t unnarrowed_total;
  CountedValues facets[FACET_COUNT]; // those that were asked for
  double seconds;
  Matches *matches;
  Arena arena;
} SearchReply;

// The caller frees the reply, also after a failure.
bool search(Searcher *searcher, const SearchRequest *request, SearchReply *reply, Error *error);
// Leaves it zeroed, and takes a zeroed one too.
void search_reply_free(SearchReply *reply);

// Replaces `spans` with the parts of a hit's text that the search's words match.
void matches_highlight(Matches *matches, Text text, Scope scope, Texts *spans);

typedef enum { SUGGEST_WORDS, SUGGEST_AUTHORS, SUGGEST_VENUES } SuggestKind;

// Sets `suggestions`, which the caller frees, to the `most` commonest among the matches. Words
// complete the query's last word; a name or a venue must have all of its words. Without `in_full`
// it is quicker, but `total` may be too low, and a venue has no `id` or `type`.
bool matches_suggest(Matches *matches, SuggestKind kind, size_t most, bool in_full,
                     CountedValues *suggestions, Error *error);
