// A plan -> the docs that meet its clauses, exactly. Each clause is either applied as a set or,
// once few docs are left, checked in their rows.
#pragma once

#include "search/match/resources.h"

// Those of a counted set that match, counted. The caller returns them to the pool. NULL on failure.
DocSet *match_docs(Resources *resources, Plan *plan, ClauseSet clauses, const DocSet *within);
// Lower for a plan that is better matched first, since it leaves few docs at little cost.
uint64_t match_priority(const Plan *plan, ClauseSet clauses, const DocSet *within);
