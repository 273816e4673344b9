// Matches -> the values of their facets.
#pragma once

#include "search/match/matches.h"

// Sets those of `values` whose bits are in `wanted`. The caller frees them.
bool count_facets(const Matches *matches, unsigned wanted, CountedValues values[FACET_COUNT]);
// Appends a person, with the name and the identifier.
void counted_values_add_person(CountedValues *values, const Index *index, Counted person);
