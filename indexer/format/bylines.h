// The people of many docs in one array. A loop over that has no branch for each doc's end, which
// cannot be predicted, and its cache misses overlap.
#pragma once

#include "indexer/format/row.h"

enum { BYLINE_DOCS = 256 };

// Start with zeros.
typedef struct {
  uint32_t docs[BYLINE_DOCS];
  uint32_t starts[BYLINE_DOCS + 1]; // of each doc's people
  size_t count;
  Ids people;             // without flags; the index's count of people for a number beyond it
  VECTOR(uint8_t) owners; // for each of those, the doc's place in `docs`
  uint32_t next_doc;
} Bylines;

// Gathers the next few visible docs. At their end it frees the arrays, and returns false.
bool bylines_next(const Index *index, Bylines *bylines);
// For other docs, which the caller has put in `docs` and `count`. The people keep their flags.
void bylines_read(const Index *index, Bylines *bylines);
void bylines_drop_flags(const Index *index, Bylines *bylines);
void bylines_free(Bylines *bylines);

// Asks for their entries in a table of people.
static inline void bylines_prefetch(const Bylines *bylines, const void *table, size_t entry_size) {
  EACH (person, bylines->people)
    prefetch((const char *)table + *person * entry_size);
}

static inline uint32_t bylines_size(const Bylines *bylines, size_t place) {
  return bylines->starts[place + 1] - bylines->starts[place];
}
