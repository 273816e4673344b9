// Matches -> the best of them, in order.
#pragma once

#include "search/match/matches.h"

// Replaces `hits` with the best `wanted`.
bool top_select(const Matches *matches, Sort sort, size_t wanted, Hits *hits);
