// Finds the docs that meet the plan's clauses, exactly. Each clause is either applied as a set or,
// once few docs are left, checked in their rows.
#pragma once

#include "search/rank/searcher.h"

// Leaves them in SET_MATCHES, counted. With `only_firm`, relaxable clauses are left out.
bool match_docs(Searcher *searcher, bool only_firm);
