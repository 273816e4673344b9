// Orders matches by relevance: how well each matches, and how much it matters.
#pragma once

#include "search/match/matches.h"
#include "search/rank/order.h"

// Fills an empty list with the best `wanted` as Ranked, or with more.
bool select_by_relevance(const Matches *matches, size_t wanted, Pairs *hits);
