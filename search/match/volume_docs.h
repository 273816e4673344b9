// The docs of the volumes that a condition on years, types, venues or the like selects.
#pragma once

#include "search/match/doc_set.h"
#include "search/match/plan.h"

// Adds those of the counted set `within`.
void volume_docs_add(const Index *index, const Atom *atom, const DocSet *within, DocSet *out);
