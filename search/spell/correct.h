// Spelling correction in context: each word also stands for the words it may be a slip for, and the
// records that then match vote on what was meant.
#pragma once

#include "search/rank/searcher.h"

// Starts from the plan as typed. Leaves the corrected query in searcher->corrected, which is empty
// if there is none.
bool correct_spelling(Searcher *searcher);
