// Ranks docs for a question that none matches whole: by BM25, by how close its words stand, and by
// likeness to the best answers (pseudo-relevance feedback).
#pragma once

#include "indexer/base/pairs.h"
#include "search/match/resources.h"
#include "search/rank/clues.h"

// Replaces `best` with the answers among a counted set, as Ranked and in order. It fills an empty
// plan with the question's terms. `clue_plan` has the clues' matchers.
bool answer_question(Resources *resources, const Clues *clues, const Plan *clue_plan,
                     const DocSet *within, Plan *plan, Pairs *best);
