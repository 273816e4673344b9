// A query -> its plan for one index.
#pragma once

#include "search/match/resources.h"

// Which words also stand for what they may be slips for.
typedef enum {
  RESPELL_NONE,
  RESPELL_UNKNOWN, // those that no record has
  RESPELL_RARE,    // those too that hardly any has, but only as far commoner ones
  RESPELL_ALL,
} Respelled;

typedef struct {
  Respelled words;
  bool two_slips; // in an unknown word
} Spelling;

#define SPELLING_AS_TYPED ((Spelling){RESPELL_NONE, false})

// The plan borrows from the query, which has at most MAX_QUERY_WORDS words and items. The caller
// returns it to the pool. NULL if the time is up.
Plan *compile(Resources *resources, const Query *query, Spelling spelling);
