// The filters of one search. Each is a query with a plan of its own, so none can change what
// another means or use up its words.
#pragma once

#include "search/match/match.h"

typedef struct {
  Query query;
  Plan *plan; // NULL once `kept` takes it into account
} Filter;

typedef struct {
  VECTOR(Filter) list;
  DocSet *kept; // the docs that meet the filters without a plan; NULL for all visible docs
} Filters;

// Parses and compiles them. The caller frees the filters, also after a failure.
bool filters_compile(Resources *resources, const Texts *texts, Filters *filters);
void filters_free(Resources *resources, Filters *filters);
// Replaces a counted set from the pool with those of its docs that meet the filters.
bool filters_apply(Resources *resources, const Filters *filters, DocSet **docs);
// Like match_docs, among the docs that meet the filters. Whichever is cheaper is matched first.
DocSet *filters_match(Resources *resources, Filters *filters, Plan *plan, ClauseSet clauses);
// Counts the visible docs that meet one filter.
bool count_matches(Resources *resources, Text filter, size_t *count);
