// The docs in which two of the commonest words of titles stand side by side. A sixth of all records
// have both "of" and "the", and without these lists a phrase would read the rows of them all.
#pragma once

#include "search/match/resources.h"

// Writes SECTION_WORD_PAIRS. With an old index, its words stay and the later docs are added.
void word_pairs_write(const Index *index, const Index *old, Buffer *out);

// Finds a phrase in a counted set as far as the lists can. Adds docs that surely have it to `sure`,
// and sets *unsure to a counted set from the pool, of all others that may. That stays NULL if no
// list helps.
bool word_pairs_match(Resources *resources, const Plan *plan, const Atom *atom,
                      const DocSet *within, DocSet *sure, DocSet **unsure);
