// Counts the people, venues, years and types of a set of docs, on one thread.
#pragma once

#include "indexer/base/commonest.h"
#include "indexer/format/bylines.h"
#include "search/match/deadline.h"
#include "search/match/doc_set.h"
#include "search/match/sketch.h"

typedef struct {
  uint32_t *counts; // by number; zero outside `seen`
  uint32_t *seen;
  size_t seen_count;
} Counter;

typedef struct {
  const Index *index;
  Deadline *deadline; // Counting stops short once it has passed. May be NULL.
  DocSet lacking;
  Counter people, volumes, venues; // A person's count is with the leader; see same_people.h.
  Bylines bylines;
  Ids uncounted; // people that were read from the rows
  CountSketch sketch;
} Tally;

// Leaves the counts in the tally until the next call. People are the costly part.
void tally_count(Tally *tally, const DocSet *docs, bool with_people);
// The same for the volumes and venues of all visible docs, which takes no counting.
void tally_all_volumes(Tally *tally);
// Adds `step` times the last counts.
void tally_add_types_and_years(const Tally *tally, int step, Facets *facets);
// Picks the `values` commonest names and venues of a counted set.
void tally_summarize(Tally *tally, const DocSet *docs, bool with_people, size_t values,
                     Facets *facets);
// The same for a reply, about some of the `visible` docs, counted. If they are most of a set that
// has a summary, only the rest of that set is counted.
void tally_facets(Tally *tally, const DocSet *docs, const DocSet *visible, bool with_people,
                  Facets *facets);
void tally_free(Tally *tally);
// Like commonest_offer, for the index's people too.
void tally_offer(const Index *index, const List *names, Counted *top, size_t size, Counted value);

// The docs that a summary is about, and some that are not visible.
const uint64_t *summary_docs(const Index *index, const Summary *summary);
