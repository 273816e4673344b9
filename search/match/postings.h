// The docs of words and prefixes: from dense sets and gap lists where the index has them, else from
// Xapian.
#pragma once

#include "search/match/doc_set.h"
#include "search/match/plan.h"
#include "shim/xapian_shim.h"

typedef struct {
  const Index *index;
  XapianReader *xapian; // opened when it is first needed
  Ids candidates;       // those of `within`, once a list is skipped through
  Ids doc_words;        // room for one doc's
} PostingReader;

// Sets a matcher's estimate and price.
void postings_price(const Index *index, Matcher *matcher);
// The nanoseconds that finding a matcher's docs among so many takes.
uint64_t postings_cost(const Index *index, const Matcher *matcher, size_t within);
// Adds the matcher's docs that are in a counted set. Those added to `unsure` may or may not match.
bool postings_add(PostingReader *postings, const Matcher *matcher, const DocSet *within,
                  DocSet *sure, DocSet *unsure, Error *error);
bool postings_add_words(PostingReader *postings, const Ids *words, const DocSet *within,
                        DocSet *docs, Error *error);
void postings_close(PostingReader *postings);

// What the steps of matching take, in nanoseconds. Only their ratios matter. They are rounded from
// `perf` profiles of the benchmark's queries at 704,598 records on an AMD EPYC with AVX-512: each
// step's time over its count. Without AVX-512, a gap takes about three times as long.
enum {
  COST_LIST = 4000,
  COST_POSTING = 14,
  COST_SKIP = 40,
  COST_SKIPPED = 3,
  COST_GAP_LIST = 100,
  COST_TAIL = 30,
  COST_GAP = 1,
  COST_CHECK = 100,
  COST_NAME_CHECK = 250,
  COST_VOLUME = 2
};
