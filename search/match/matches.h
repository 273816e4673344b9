// What matching returns, and ranking, facets, highlighting and suggestions start from.
#pragma once

#include "search/match/resources.h"
#include "search/pubdex.h"

struct Matches {
  Resources *resources; // whose pool the plan and the docs are from
  Query query;
  Plan *plan;
  DocSet *docs;     // counted
  Ids whole_titles; // those of the docs whose title is the query
  bool is_filtered; // Filters or narrowings have left out docs that the query matches.
};

// Takes NULL too.
void matches_free(Matches *matches);
