// The records nearest to a query that none matches whole, a pasted reference or a question. The
// rarest words name candidates, which are then compared with the whole query.
#pragma once

#include "search/match/resources.h"
#include "search/pubdex.h"

// Replaces `hits` with the nearest of a counted set, best first. With `are_named`, the set is the
// few docs that the query names by an identifier, and each is a candidate. Returns the plan of the
// words that were compared, which the caller returns to the pool; NULL on failure.
Plan *find_nearest(Resources *resources, const Query *query, const DocSet *within, bool are_named,
                   Hits *hits);
// The same among all visible docs, for a reference in which no sign is an operator.
bool find_nearest_to_text(Resources *resources, Text text, Hits *hits);
