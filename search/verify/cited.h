// Whether a query is a reference to one of its matches: the reply's `cited`.
#pragma once

#include "search/pubdex.h"

// Whether the query looks enough like a reference to be worth the nearest records, even if the
// request wants no partial matches.
bool may_cite(const SearchRequest *request);
// For a reply that has its matches, and for partial ones its hits. If the request wants only exact
// matches, no other than the cited one stays.
bool find_cited(const SearchRequest *request, SearchReply *reply);
// Moves or inserts the cited doc at the start of the best hits.
void put_cited_first(SearchReply *reply);
