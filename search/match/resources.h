// What the stages of a search borrow: the index, readers for it, reusable memory and time. No stage
// leaves a result here; each returns its own. They are for one thread.
#pragma once

#include "indexer/format/store.h"
#include "search/match/deadline.h"
#include "search/match/postings.h"
#include "search/match/tally.h"

typedef struct {
  const Index *index;
  DocSet visible; // a view of the index's
  Store *store;
  PostingReader postings;
  // Memory that is as large as the index's tables, and so too costly to allocate for each search.
  VECTOR(DocSet *) idle_sets;
  VECTOR(Plan *) idle_plans;
  Tally tally;
  uint16_t *doc_weights; // all zero, except during find_nearest; allocated by it
  Ids fillers;           // the index's numbers for "of", "the" and so on, once looked up
  Deadline deadline;
  Error *error; // Where a stage that returns false or NULL says why.
  bool refused; // That failure is the request's fault.
} Resources;

void resources_init(Resources *resources, const Index *index);
void resources_free(Resources *resources);

// An empty set or plan from the pool. The caller returns it; returning NULL does nothing.
DocSet *set_take(Resources *resources);
void set_return(Resources *resources, DocSet *set);
Plan *plan_take(Resources *resources);
void plan_return(Resources *resources, Plan *plan);
// A set from the pool with the members of a counted one.
DocSet *set_copy(Resources *resources, const DocSet *set);
// Returns *set to the pool and puts `next` in its place. False if `next` is NULL.
bool set_replace(Resources *resources, DocSet **set, DocSet *next);

// False, with the error set, once the deadline has passed.
bool has_time(Resources *resources);
// The same after the last step, which is not given up if it came to its end.
bool had_time(Resources *resources);
// Parses a query or a filter, in which this index's keys name records.
bool parse_for_index(Resources *resources, Query *query, Text text, QueryOptions options);

enum { DOC_BATCH = 256 };
