// Sentences that tell why a search found little, or not what was probably meant.
#pragma once

#include "search/match/filters.h"
#include "search/match/matches.h"

// Appends what is worth saying of how the query was read. The sentences lie in `arena`.
void hint_at_wording(const Matches *matches, Arena *arena, Texts *hints);
// For a query that matched nothing: appends which condition nothing meets. `by_words` are the docs
// that its words alone match, or NULL if it has no words.
bool hint_at_conditions(const Matches *typed, const Filters *filters, const DocSet *by_words,
                        Arena *arena, Texts *hints);
