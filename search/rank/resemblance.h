// How much a doc looks like what a query's clues cite.
#pragma once

#include "search/rank/clues.h"

typedef struct {
  float points;
  bool is_convincing; // The query has the whole title, in order, and an author.
  bool has_author;
  float title_share, query_share; // how much of each, by weight, the other has
} Resemblance;

Resemblance resemblance_of(Plan *plan, const Clues *clues, uint32_t doc);
