// What the index knows of one person.
#pragma once

#include "search/people/people.h"

// `who` has an identifier, or else a name. If `records` is NULL, they are sought within the
// filters. The caller frees the summary, also after a failure.
bool person_summarize(Searcher *searcher, Person who, const Hits *records, const Texts *filters,
                      PersonSummary *summary, Error *error);
