// A query -> its plan for one index.
#pragma once

#include "search/match/resources.h"

typedef enum {
  SPELLING_AS_TYPED,
  SPELLING_UNKNOWN_WORDS, // Words that no record has stand for what they may be slips for.
  SPELLING_ALL_WORDS,
} Spelling;

// The plan borrows from the query, which has at most MAX_QUERY_WORDS words and items. The caller
// returns it to the pool. NULL if the time is up.
Plan *compile(Resources *resources, const Query *query, Spelling spelling);
