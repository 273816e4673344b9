// Tests one doc against the plan, from its row.
#pragma once

#include "search/rank/searcher.h"

static inline void reading_start(Searcher *searcher, uint32_t doc) {
  searcher->reading.doc = doc;
  searcher->reading.row = index_row(searcher->index, doc);
  searcher->reading.read = 0;
  searcher->reading.is_sifted = false;
}

// Starts on docs[at] in a loop over these docs, and asks for what the next ones need.
void reading_start_among(Searcher *searcher, const uint32_t *docs, size_t at, size_t count);

bool atom_holds(Searcher *searcher, const Atom *atom);
// With its negation.
bool clause_holds(Searcher *searcher, const Clause *clause);
