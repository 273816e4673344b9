// The acronyms in a title, and what the title says that they stand for.
#pragma once

#include "indexer/base/text.h"

enum { MAX_ACRONYM_BYTES = 8 };

// "GNN" of "GNNs", and "IoT" of itself; empty for a word that is not mostly capitals.
Text acronym_in(Text word);

// One step of spelling an acronym by initials. Bit n of `spelled` says that the words so far can
// give its first n letters, so it starts as 1. Returns the bits after one more word, which need not
// give a letter if it `is_optional`.
unsigned acronym_advance(Text acronym, unsigned spelled, char initial, bool is_optional);

typedef struct {
  Text acronym;
  Text expansion;  // the part of the title that spells it out; empty for most
  bool is_defined; // Brackets say so, as in "Graph Neural Networks (GNNs)"; else it may be chance.
} AcronymUse;

// Calls `found` for each acronym.
void acronyms_find(Text title, void (*found)(void *context, AcronymUse use), void *context);
