// Among abstracts, a topic of several words is often worded otherwise by the records that it wants.
// So where only a few have every word, the best answers to it as a question follow them.
#pragma once

#include "search/match/matches.h"

// Whether the matches are so few, and the query such a topic.
bool wants_related(const Matches *matches);
// Adds the answers among a counted set to the matches, if most of them have an abstract or
// keywords. It then lists the old matches and the new ones in `hits`, in order.
bool add_related(Matches *matches, const DocSet *allowed, Hits *hits);
