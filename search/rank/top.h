// Matches -> the best of them, in order. The order is total: points or year, then the prior, then
// the digest. So pages neither repeat nor lose a hit, and an index's history does not show.
#pragma once

#include "indexer/base/pairs.h"
#include "search/match/matches.h"

// Replaces `hits` with the best `wanted`.
bool top_select(const Matches *matches, Sort sort, size_t wanted, Hits *hits);

// A doc's place in that order, as a pair that pairs_sort puts best first. `points` has 20 bits.
Pair top_entry(const Index *index, uint32_t doc, uint32_t points);
Hit top_hit(Pair entry);
