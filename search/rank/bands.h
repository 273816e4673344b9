// Lists a set of docs in bands of falling importance, so that ranking can stop as soon as no later
// doc could reach the top. A band is the docs of one of the index's tiers that the next lacks.
#pragma once

#include "indexer/format/index.h"
#include "search/match/doc_set.h"

typedef struct {
  const Index *index;
  const DocSet *docs;
  int tier;             // of the band that is being listed; -1 for the docs outside all tiers
  const uint64_t *done; // the tier of the bands before it, or NULL
  size_t next_group;    // of 64 blocks
} Bands;

// The first band is the highest tier that is likely to hold `wanted` docs of a counted set.
Bands bands_start(const Index *index, const DocSet *docs, size_t wanted);
// Appends at least `wanted` more docs of the band, or all its rest. False if there were none.
bool bands_list(Bands *bands, size_t wanted, Ids *docs);
// Moves on to the next band. False if there is none.
bool bands_descend(Bands *bands);
// No doc of the present band has more.
uint32_t bands_most_importance(const Bands *bands);
