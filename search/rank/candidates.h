// Picks docs for a closer look by the summed weights of the words that they have, from the
// postings alone.
#pragma once

#include "indexer/base/pairs.h"
#include "search/match/resources.h"

enum { MAX_PARTIAL_HITS = 100 };

typedef struct {
  Resources *resources;
  const DocSet *within; // counted
  Ids weighed;          // the docs with a weight
} Candidates;

// Only one may be in use at a time.
Candidates candidates_start(Resources *resources, const DocSet *within);
void candidates_free(Candidates *candidates);
// Makes each doc of the set a candidate, whatever its words.
void candidates_add_all(Candidates *candidates);
// Adds a weight, of at most 500, to each doc with one of these words.
bool candidates_add(Candidates *candidates, const Ids *words, float weight);
// Replaces `best` with the heaviest, as Ranked and in order.
void candidates_choose(const Candidates *candidates, size_t wanted, Pairs *best);
// Cuts such a list to MAX_PARTIAL_HITS, and to those with a share of the best points: the rest are
// noise.
void keep_the_close(Pairs *best, unsigned share);
// The share of such a list that has an abstract or keywords.
float share_with_text(const Index *index, const Pairs *best);
