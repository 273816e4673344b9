// A query that is a record's whole title finds that record, whatever its signs would otherwise
// mean.
#pragma once

#include "search/match/resources.h"

// Replaces `docs` with the visible ones whose title is the query.
bool find_whole_titles(Resources *resources, const Query *query, Ids *docs);
