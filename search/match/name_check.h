// What a name must be like besides having an atom's words in order.
#pragma once

#include "search/match/plan.h"

// For a person in whose name phrases_find has found the atom: whether the homonym number is the
// atom's, and the middle names do not contradict the typed ones.
bool name_fits(Plan *plan, const Atom *atom, uint32_t person);
