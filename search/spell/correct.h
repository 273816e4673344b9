// Spelling correction in context: each word also stands for the words it may be a slip for, and the
// records that then match vote on what was meant.
#pragma once

#include "search/match/compile.h"
#include "search/match/filters.h"
#include "search/match/matches.h"

// Appends the corrected text of a query that matched nothing, if there is one. Words are
// respelled up to `most`.
bool correct_spelling(const Matches *typed, Filters *filters, Respelled most, Buffer *corrected);
