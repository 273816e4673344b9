// How well a doc that has every word matches the query. docs/ranking.md has the points.
#pragma once

#include "search/match/row_check.h"

enum { WHOLE_TITLE_POINTS = 1 << 16 };

// The points of the doc that is being checked; or fewer, if it becomes clear that they are below
// `needed`.
uint32_t score_doc(RowCheck *check, uint32_t needed);
// The most that a doc can have in which only these units stand as they were typed.
uint32_t score_limit(const Ranking *ranking, Units typed);
